//! How many waves pass each block and edge: sampled where a profile has the branch, and else estimated.

use wavetune_sim::Profile;
use wavetune_sim::r600::ir::{Exit, Graph};

use super::loops::{Item, Region};

/// Without a profile, the shares of waves in which no lane, and only some lanes, take a side of a branch.
const NONE: f64 = 0.25;
const SOME: f64 = 0.5;
/// Without a profile, the iterations of a loop.
const TRIPS: f64 = 8.0;

#[derive(Clone, Copy, Default)]
pub struct Heat {
    pub waves: f64,
    /// Those of them that have other lanes elsewhere.
    pub divided: f64,
}

impl Heat {
    /// Where two ways meet, a divided wave that came by both counts once.
    pub fn meet(self, other: Heat) -> Heat {
        let twice = self.divided.min(other.divided);
        Heat { waves: self.waves + other.waves - twice, divided: self.divided.max(other.divided) }
    }
}

#[derive(Clone, Copy, Default)]
pub struct BlockHeat {
    pub visits: f64,
    /// For each target.
    pub edges: [Heat; 2],
}

impl BlockHeat {
    /// For each side of a branch, the chance that no lane takes it. Few visits say little.
    pub fn skips(&self, is_sampled: bool) -> [f64; 2] {
        let prior = f64::from(u8::from(is_sampled));
        let skip = |edge: Heat| (self.visits - edge.waves + prior / 2.0) / (self.visits + prior);
        self.edges.map(skip)
    }
}

pub fn of(graph: &Graph, whole: &Region, profile: Option<&Profile>) -> Vec<BlockHeat> {
    let mut spans = vec![(0, 0..0); graph.blocks.len()];
    innermost(whole, &mut spans);
    let mut arriving = vec![Heat::default(); graph.blocks.len()];
    arriving[0].waves = 1.0;
    let mut all = Vec::new();
    for (id, block) in graph.blocks.iter().enumerate() {
        let (depth, span) = &spans[id];
        let guess = TRIPS.powi(*depth as i32);
        let heat = match (block.exit, profile) {
            (Exit::Branch { site, .. }, Some(profile)) => {
                let counts = profile.site(site).map_or([0; 3], |site| [site.all, site.none, site.some]);
                let [all, none, some] = counts.map(|count| count as f64);
                let edges = [all, none].map(|whole| Heat { waves: whole + some, divided: some });
                BlockHeat { visits: all + none + some, edges }
            }
            (Exit::Branch { to, .. }, None) => {
                let share = |to| if span.contains(&to) { 1.0 - NONE } else { NONE };
                let edge = |to| Heat { waves: guess * share(to), divided: guess * SOME.min(share(to)) };
                BlockHeat { visits: guess, edges: to.map(edge) }
            }
            (_, Some(_)) => BlockHeat { visits: arriving[id].waves, edges: [arriving[id]; 2] },
            (_, None) => {
                let edge = Heat { waves: guess * (1.0 - NONE), divided: guess * SOME };
                BlockHeat { visits: guess, edges: [edge; 2] }
            }
        };
        for (&to, edge) in block.exit.targets().iter().zip(heat.edges) {
            arriving[to] = arriving[to].meet(edge);
        }
        all.push(heat);
    }
    all
}

/// Notes the depth and the span of each block's innermost region.
fn innermost(region: &Region, spans: &mut [(u32, std::ops::Range<usize>)]) {
    for item in &region.items {
        match item {
            Item::Block(id) => spans[*id] = (region.depth.min(32), region.span.clone()),
            Item::Loop(inner) => innermost(inner, spans),
        }
    }
}
