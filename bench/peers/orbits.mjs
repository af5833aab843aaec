// The motion of `movers`, for every peer.

/** Each thing goes round a circle. */
export function orbits({ things, orbitRadius }) {
  const position = { x: 0, y: 0, z: 0 };
  return {
    each(seconds, put) {
      for (let index = 0; index < things.length; index++) {
        const { x, z, phase, speed } = things[index];
        const angle = phase + speed * seconds;
        position.x = x + orbitRadius * Math.cos(angle);
        position.z = z + orbitRadius * Math.sin(angle);
        put(index, position);
      }
    },

    /** Two floats a thing go from a flat array straight into the matrices. */
    writer({ members, matrices }) {
      const of = ({ x, z, phase, speed }) => [x, z, phase, speed];
      const circles = Float32Array.from(members.flatMap((index) => of(things[index])));
      return (seconds) => {
        for (let at = 0; at < circles.length; at += 4) {
          const angle = circles[at + 2] + circles[at + 3] * seconds;
          matrices[4 * at + 12] = circles[at] + orbitRadius * Math.cos(angle);
          matrices[4 * at + 14] = circles[at + 1] + orbitRadius * Math.sin(angle);
        }
      };
    },
  };
}
