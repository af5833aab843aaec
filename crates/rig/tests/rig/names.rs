//! What the common tools call each bone.

use trefoil_rig::Bone;

/// The names of the hips, three bones of the spine, the neck and the head; a collarbone, an upper
/// arm, a forearm and a hand; a thigh, a shin, a foot and toes; and five fingers. `<` stands for the
/// side, and `#` for the number of a finger's joint.
#[derive(Clone, Copy, Debug)]
pub struct Scheme {
    pub prefix: &'static str,
    pub sides: [&'static str; 2],
    pub names: &'static str,
}

const fn scheme(prefix: &'static str, sides: [&'static str; 2], names: &'static str) -> Scheme {
    Scheme { prefix, sides, names }
}

pub const MIXAMO: Scheme = scheme(
    "mixamorig:",
    ["Left", "Right"],
    "Hips,Spine,Spine1,Spine2,Neck,Head,<Shoulder,<Arm,<ForeArm,<Hand,<UpLeg,<Leg,<Foot,<ToeBase,\
     <HandThumb#,<HandIndex#,<HandMiddle#,<HandRing#,<HandPinky#",
);

pub const UNREAL: Scheme = scheme(
    "",
    ["l", "r"],
    "pelvis,spine_01,spine_02,spine_03,neck_01,head,clavicle_<,upperarm_<,lowerarm_<,hand_<,\
     thigh_<,calf_<,foot_<,ball_<,thumb_0#_<,index_0#_<,middle_0#_<,ring_0#_<,pinky_0#_<",
);

pub const RIGIFY: Scheme = scheme(
    "DEF-",
    ["L", "R"],
    "spine,spine.001,spine.002,spine.003,spine.004,spine.006,shoulder.<,upper_arm.<,forearm.<,\
     hand.<,thigh.<,shin.<,foot.<,toe.<,thumb.0#.<,f_index.0#.<,f_middle.0#.<,f_ring.0#.<,\
     f_pinky.0#.<",
);

pub const BIPED: Scheme = scheme(
    "Bip01 ",
    ["L", "R"],
    "Pelvis,Spine,Spine1,Spine2,Neck,Head,< Clavicle,< UpperArm,< Forearm,< Hand,< Thigh,< Calf,\
     < Foot,< Toe0,< Finger0#,< Finger1#,< Finger2#,< Finger3#,< Finger4#",
);

/// Says nothing to a reader of English.
pub const FOREIGN: Scheme =
    scheme("骨", ["左", "右"], "a,b,c,d,e,f,g<,h<,i<,j<,k<,m<,n<,o<,p#<,q#<,s#<,t#<,u#<");

pub const SCHEMES: [Scheme; 15] = [
    MIXAMO,
    Scheme { prefix: "mixamorig_", ..MIXAMO },
    Scheme { prefix: "mixamorig1:", ..MIXAMO },
    Scheme { prefix: "mixamorig", ..MIXAMO },
    Scheme { prefix: "Character1_", ..MIXAMO },
    Scheme { prefix: "Armature_", ..MIXAMO },
    UNREAL,
    RIGIFY,
    BIPED,
    FOREIGN,
    scheme(
        "J_Bip_",
        ["L", "R"],
        "C_Hips,C_Spine,C_Chest,C_UpperChest,C_Neck,C_Head,<_Shoulder,<_UpperArm,<_LowerArm,<_Hand,\
         <_UpperLeg,<_LowerLeg,<_Foot,<_ToeBase,<_Thumb#,<_Index#,<_Middle#,<_Ring#,<_Little#",
    ),
    scheme(
        "CC_Base_",
        ["L", "R"],
        "Hip,Waist,Spine01,Spine02,NeckTwist01,Head,<_Clavicle,<_Upperarm,<_Forearm,<_Hand,\
         <_Thigh,<_Calf,<_Foot,<_ToeBase,<_Thumb#,<_Index#,<_Mid#,<_Ring#,<_Pinky#",
    ),
    // Synty.
    scheme(
        "",
        ["L", "R"],
        "Hips,Spine_01,Spine_02,Spine_03,Neck,Head,Clavicle_<,Shoulder_<,Elbow_<,Hand_<,\
         UpperLeg_<,LowerLeg_<,Ankle_<,Ball_<,Thumb_0#,IndexFinger_0#,Finger_0#,Finger_0#,Finger_0#",
    ),
    // Daz.
    scheme(
        "",
        ["l", "r"],
        "hip,abdomenLower,chestLower,chestUpper,neckLower,head,<Collar,<ShldrBend,<ForearmBend,\
         <Hand,<ThighBend,<Shin,<Foot,<Toe,<Thumb#,<Index#,<Mid#,<Ring#,<Pinky#",
    ),
    scheme(
        "",
        ["L", "R"],
        "torso_1,torso_2,torso_3,torso_4,neck_1,neck_2,arm_<_0,arm_<_1,arm_<_2,arm_<_3,leg_<_1,\
         leg_<_2,leg_<_3,leg_<_4,a_<_#,b_<_#,c_<_#,d_<_#,e_<_#",
    ),
];

impl Scheme {
    pub fn name(&self, bone: Bone) -> String {
        let (kind, side, joint) = kind(bone);
        let name = self.names.split(',').nth(kind).unwrap();
        let name = name.replace('<', self.sides[side]).replace('#', &(joint + 1).to_string());
        format!("{}{name}", self.prefix)
    }
}

/// A bone's index in a scheme's names, its side, and its joint if it is of a finger.
pub fn kind(bone: Bone) -> (usize, usize, usize) {
    match bone as usize {
        index @ ..6 => (index, 0, 0),
        index @ ..14 => (6 + (index - 6) % 4, (index - 6) / 4, 0),
        index @ ..22 => (10 + (index - 14) % 4, (index - 14) / 4, 0),
        index => (14 + (index - 22) % 15 / 3, (index - 22) / 15, (index - 22) % 3),
    }
}
