//! One layer of an `Animator` as boxes and arrows.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};
use serde_json::Value;
use trefoil_core::Diagnostic;

use crate::layout::{Places, lay_out};
use crate::machine::{Machine, State};

/// What an arrow can leave or reach. In JSON it is `null` for any state, and else a name.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Deserialize, Serialize)]
#[serde(untagged)]
pub enum End {
    /// Whatever is playing.
    Any,
    /// A state or a clip. On a layer, "" is playing nothing.
    Named(String),
}

/// A layer, laid out.
#[derive(Debug, Serialize)]
pub struct Graph {
    /// Any state comes first.
    pub nodes: Vec<Node>,
    /// In the order in which they are tried.
    pub edges: Vec<Edge>,
}

/// A box.
#[derive(Debug, Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Node {
    /// Its key in [`Places`].
    pub id: String,
    /// What it stands for.
    pub name: End,
    /// Its index among the layer's states, unless it is a clip that is named as one.
    pub state: Option<usize>,
    /// What it plays: more than one for a blend.
    pub clips: Vec<String>,
    /// Whether it plays first.
    pub is_start: bool,
    /// Its top left corner.
    pub place: [f32; 2],
}

/// An arrow. A transition has one for each state that it leaves.
#[derive(Debug, Serialize)]
pub struct Edge {
    /// An index into the nodes.
    pub from: usize,
    /// Likewise.
    pub to: usize,
    /// Its index among the layer's transitions, unless it is a one-shot's `next`.
    pub transition: Option<usize>,
    /// How many lanes to its right of the straight way it runs, clear of the others between the two.
    pub lane: f32,
}

impl End {
    pub(crate) fn id(&self) -> String {
        match self {
            Self::Any => "any".to_owned(),
            Self::Named(name) => format!(":{name}"),
        }
    }
}

impl Graph {
    /// Layer 0 is the base. The nodes that are in `placed` stay there.
    pub fn of(animator: &Value, layer: usize, placed: &Places) -> Result<Self, Diagnostic> {
        let machine = Machine::of(animator, layer)?;
        let first = machine.states.first().map(State::called).filter(|_| layer == 0);
        let start = if machine.start.is_empty() { first.unwrap_or("") } else { &machine.start };
        let names = (layer > 0).then_some("").into_iter().chain(machine.names());
        let ends = [End::Any].into_iter().chain(names.map(|name| End::Named(name.to_owned())));
        let mut nodes = Vec::from_iter(ends.map(|end| Node::new(&machine, end, start)));

        let known = BTreeMap::from_iter(nodes.iter().zip(0..).map(|(it, at)| (it.id.clone(), at)));
        let find = |name: &str| known.get(&End::Named(name.to_owned()).id()).copied();
        let mut edges = Vec::new();
        let mut join = |from: Option<usize>, to: &str, transition| {
            edges.extend(from.zip(find(to)).map(|(from, to)| Edge {
                from,
                to,
                transition,
                lane: 0.0,
            }));
        };
        for (index, transition) in machine.transitions.iter().enumerate() {
            let any = transition.from.is_empty().then_some(Some(0));
            for from in transition.from.iter().map(|name| find(name)).chain(any) {
                join(from, &transition.to, Some(index));
            }
        }
        let is_one_shot = |state: &&State| state.rest.get("loop") == Some(&Value::Bool(false));
        for state in machine.states.iter().filter(is_one_shot).filter(|it| !it.next.is_empty()) {
            join(find(state.called()), &state.next, None);
        }
        share_lanes(&mut edges);
        lay_out(&mut nodes, &edges, placed);
        Ok(Self { nodes, edges })
    }
}

impl Node {
    fn new(machine: &Machine, end: End, start: &str) -> Self {
        let (mut state, mut clips, mut is_start) = (None, Vec::new(), false);
        if let End::Named(name) = &end {
            is_start = name == start;
            state = machine.states.iter().position(|it| it.called() == name && !name.is_empty());
            clips = match state.map(|index| &machine.states[index]) {
                Some(state) if state.blend.is_empty() => vec![state.plays().to_owned()],
                Some(state) => {
                    let names = state.blend.iter().map(|point| point.get("clip")?.as_str());
                    names.map(|name| name.unwrap_or_default().to_owned()).collect()
                }
                None => Vec::from_iter((!name.is_empty()).then(|| name.clone())),
            };
        }
        Self { id: end.id(), name: end, state, clips, is_start, place: [0.0; 2] }
    }
}

/// Arrows keep to the right, and one that meets none runs down the middle.
fn share_lanes(edges: &mut [Edge]) {
    let mut counts = BTreeMap::<_, f32>::new();
    for edge in edges.iter_mut() {
        let count = counts.entry((edge.from, edge.to)).or_default();
        edge.lane = *count;
        *count += 1.0;
    }
    for edge in edges.iter_mut().filter(|edge| edge.from != edge.to) {
        let oncoming = counts.get(&(edge.to, edge.from)).copied().unwrap_or_default();
        edge.lane += (oncoming - counts[&(edge.from, edge.to)] + 1.0) / 2.0;
    }
}
