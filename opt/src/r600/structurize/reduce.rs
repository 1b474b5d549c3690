//! Builds the tree, from the innermost loops outwards.
//!
//! Within a region an item with one way in becomes an arm of the branch that leads to it. Any other is a
//! *join*, and follows the nearest item that all its ways in go through. If every lane there is waiting
//! for it, that is a sequence, as after a triangle or a diamond. If not, it is cloned or guarded.

use hashbrown::HashMap;
use wavetune_sim::LineNumber;
use wavetune_sim::r600::ir::{Exit, Graph, Inst, Reg};

use super::choice::{Chooser, Join};
use super::heat::{self, BlockHeat, Heat};
use super::loops::{Item, Region};
use super::piece::{Jumps, Piece, merge};
use crate::Strategy;
use crate::r600::Context;
use crate::r600::analysis::{RegSet, live_out};
use crate::r600::tree::{END, Label, Relation, Stmt, Test};

/// Items nest this deep in a region, and then start again from its top behind a flag. That keeps the
/// hardware's stack, and our own, small.
const MAX_DEPTH: u32 = 48;
/// Ifs nest only in this many loops.
const MAX_LOOPS: u32 = 12;
/// The chance assumed that no lane passes a test of the flag that the profile says nothing about.
const EVEN: [f64; 2] = [0.5; 2];

/// The code that replaces the forward jumps to a label.
pub type Copies = HashMap<Label, Vec<Stmt>>;

struct Reducer<'a, 'c> {
    graph: &'a Graph,
    heat: Vec<BlockHeat>,
    live_out: Vec<RegSet>,
    flag: Reg,
    chooser: Chooser,
    copies: Copies,
    guards_all: bool,
    context: &'a mut Context<'c>,
}

/// Where an item goes in its region's tree.
#[derive(Default)]
struct Place {
    /// The item that it is an arm of, or follows. `None` is the top of the region.
    parent: Option<usize>,
    depth: u32,
    ways_in: usize,
    is_arm: bool,
    heat: Heat,
    /// The items that follow it, in order.
    joins: Vec<usize>,
    piece: Piece,
}

pub fn run(graph: &Graph, whole: &Region, flag: Reg, context: &mut Context<'_>) -> (Vec<Stmt>, Copies) {
    let mut reducer = Reducer {
        graph,
        heat: heat::of(graph, whole, context.profile),
        live_out: live_out(graph),
        flag,
        chooser: Chooser::new((graph.insts().count() + graph.blocks.len()) as u64),
        copies: Copies::new(),
        guards_all: context.options.strategy == Strategy::Guards,
        context,
    };
    (reducer.region(whole).code, reducer.copies)
}

/// The item that holds a label.
fn item_of(region: &Region, label: Label) -> usize {
    region.items.partition_point(|item| item.span().end <= label)
}

fn common_parent(places: &[Place], mut a: Option<usize>, mut b: Option<usize>) -> Option<usize> {
    while a? != b? {
        // A parent comes before its children.
        if a > b { a = places[a?].parent } else { b = places[b?].parent }
    }
    a
}

impl Reducer<'_, '_> {
    fn region(&mut self, region: &Region) -> Piece {
        let (mut places, top) = self.place(region);
        for index in (0..places.len()).rev() {
            if places[index].ways_in == 0 {
                continue;
            }
            let mut piece = match region.items[index] {
                Item::Block(id) => self.block(region, &mut places, id),
                Item::Loop(_) => std::mem::take(&mut places[index].piece),
            };
            let (joins, visits) = (std::mem::take(&mut places[index].joins), places[index].heat.waves);
            self.follow(&mut piece, visits, &joins, region, &mut places);
            places[index].piece = piece;
        }
        let start = Jumps { is_fixed: true, ..Jumps::one(Heat::default()) };
        let mut piece =
            Piece { waiting: region.entries.iter().map(|&id| (id, start)).collect(), ..Piece::default() };
        let visits = top.iter().map(|&index| places[index].heat.waves).fold(0.0, f64::max);
        self.follow(&mut piece, visits, &top, region, &mut places);
        piece
    }

    /// Places each item and builds the inner loops. Also returns the items at the top.
    fn place(&mut self, region: &Region) -> (Vec<Place>, Vec<usize>) {
        let mut places: Vec<Place> = region.items.iter().map(|_| Place::default()).collect();
        region.entries.iter().for_each(|&entry| places[item_of(region, entry)].ways_in += 1);
        let max_depth = if self.guards_all || region.depth > MAX_LOOPS { 0 } else { MAX_DEPTH };
        let mut top = Vec::new();
        for (index, item) in region.items.iter().enumerate() {
            if places[index].ways_in == 0 {
                continue;
            }
            let parent = places[index].parent.filter(|&parent| places[parent].depth < max_depth);
            let outer =
                parent.map(|parent| (places[parent].depth, places[parent].heat.waves, &region.items[parent]));
            let place = &mut places[index];
            (place.parent, place.depth) = (parent, outer.map_or(0, |(depth, ..)| depth + 1));
            place.is_arm =
                place.ways_in == 1 && item.entry().is_some() && matches!(outer, Some((.., Item::Block(_))));
            let onward: Vec<(Label, Heat)> = match item {
                &Item::Block(id) => {
                    if matches!(self.graph.blocks[id].exit, Exit::Branch { .. }) || parent.is_none() {
                        place.heat.waves = self.heat[id].visits;
                    }
                    self.targets(id).collect()
                }
                Item::Loop(inner) => {
                    place.piece = self.inner_loop(inner, region);
                    place.piece.waiting.iter().map(|(&to, jumps)| (to, jumps.heat)).collect()
                }
            };
            place.heat.waves = outer.map_or(place.heat.waves, |(_, most, _)| place.heat.waves.min(most));
            match parent {
                _ if place.is_arm => {}
                Some(parent) => places[parent].joins.push(index),
                None => top.push(index),
            }
            for (to, heat) in
                onward.into_iter().filter(|(to, _)| (item.span().end..region.span.end).contains(to))
            {
                let next = item_of(region, to);
                let so_far = if places[next].ways_in == 0 { Some(index) } else { places[next].parent };
                places[next].parent = common_parent(&places, so_far, Some(index));
                places[next].ways_in += 1;
                places[next].heat = places[next].heat.meet(heat);
            }
        }
        (places, top)
    }

    /// Where a block goes. A block that only returns is no code to wait for.
    fn targets(&self, id: Label) -> impl Iterator<Item = (Label, Heat)> + use<> {
        let blocks = &self.graph.blocks;
        let label = |&to: &Label| {
            if blocks[to].exit == Exit::Return && blocks[to].insts.is_empty() { END } else { to }
        };
        let mut labels: Vec<_> = blocks[id].exit.targets().iter().map(label).collect();
        labels.extend(labels.is_empty().then_some(END));
        labels.into_iter().zip(self.heat[id].edges)
    }

    /// A block with its arms.
    fn block(&mut self, region: &Region, places: &mut [Place], id: Label) -> Piece {
        let (block, heat, costs) = (&self.graph.blocks[id], self.heat[id], &self.context.costs);
        let flows = if matches!(block.exit, Exit::Branch { .. }) { 2.0 * costs.flow } else { 0.0 };
        let mut piece = Piece {
            code: vec![Stmt::Code(block.insts.clone())],
            size: block.insts.len() as u64 + 1,
            blocks: 1,
            cycles: places[item_of(region, id)].heat.waves * (costs.straight(&block.insts) + flows),
            has_barrier: block.insts.iter().any(Inst::is_barrier),
            has_clauses: block.insts.iter().any(|inst| inst.alu().is_none()),
            ..Piece::default()
        };
        let mut arms = self.targets(id).map(|(to, heat)| {
            let place = (id + 1..region.span.end).contains(&to).then(|| &mut places[item_of(region, to)]);
            match place {
                Some(place) if place.is_arm => std::mem::take(&mut place.piece),
                _ => self.jump(region, id, to, heat),
            }
        });
        let arms = [arms.next(), arms.next()].map(Option::unwrap_or_default);
        if let Exit::Branch { condition: reg, .. } = block.exit {
            let is_last_use = !self.live_out[id].contains(reg);
            let test = Test { reg, relation: Relation::Differs, value: 0, is_last_use, line: block.line };
            piece.append_if(test, arms, heat.skips(self.context.profile.is_some()));
        } else {
            arms.into_iter().for_each(|arm| piece.append(arm));
        }
        piece
    }

    fn jump(&self, region: &Region, from: Label, to: Label, heat: Heat) -> Piece {
        let goto = Stmt::Goto { to, is_forward: to > from, line: self.graph.blocks[from].line };
        let (mut piece, jumps) =
            (Piece { code: vec![goto], ..Piece::default() }, [(to, Jumps::one(heat))].into());
        if region.depth > 0 && !region.span.contains(&to) {
            piece.code.push(Stmt::Break);
            (piece.broken, piece.is_tied_to_loop) = (jumps, true);
        } else if to <= from && !self.guards_all {
            piece.code.push(Stmt::Continue);
            piece.is_tied_to_loop = true;
        } else {
            piece.waiting = jumps;
        }
        piece
    }

    /// A loop, followed by breaks for the lanes that leave the loop around it as well.
    fn inner_loop(&mut self, inner: &Region, outer: &Region) -> Piece {
        let has_several_entries = inner.entries.len() > 1;
        if has_several_entries {
            self.context.matched("loop with several entries");
        }
        let mut piece = self.region(inner).into_loop(has_several_entries);
        if outer.depth == 0 {
            return piece;
        }
        let line = self.graph.blocks[inner.span.start].line;
        let below = (0..outer.span.start, self.test(Relation::Below, outer.span.start, line));
        let above =
            (outer.span.end..END.saturating_add(1), self.test(Relation::AtLeast, outer.span.end, line));
        for (labels, test) in [below, above] {
            let mut leave = Piece { code: vec![Stmt::Break], is_tied_to_loop: true, ..Piece::default() };
            leave.waiting = piece.take_waiting(labels);
            leave.fix_waiting();
            merge(&mut leave.broken, std::mem::take(&mut leave.waiting));
            match (leave.broken.is_empty(), piece.waiting.is_empty()) {
                (true, _) => {}
                (false, true) => piece.append(leave),
                (false, false) => piece.append_if(test, [leave, Piece::default()], EVEN),
            }
        }
        piece
    }

    fn test(&self, relation: Relation, label: Label, line: LineNumber) -> Test {
        Test { reg: self.flag, relation, value: label as u32, is_last_use: false, line }
    }

    /// Adds the joins that follow a piece, which waves run `visits` times.
    fn follow(
        &mut self,
        piece: &mut Piece,
        visits: f64,
        joins: &[usize],
        region: &Region,
        places: &mut [Place],
    ) {
        let mut joins = joins.iter().copied().peekable();
        while let Some(index) = joins.next() {
            let (item, join) = (&region.items[index], std::mem::take(&mut places[index].piece));
            let (span, runs) = (item.span(), places[index].heat.waves.min(visits));
            let line = self.graph.blocks[span.start].line;
            let mut jumps = Jumps::default();
            piece.take_waiting(span.clone()).into_values().for_each(|some| jumps.add(some));
            if piece.waiting.is_empty() && (!self.guards_all || piece.code.is_empty()) {
                if !piece.code.is_empty() {
                    self.context.matched("sequence");
                }
                piece.append(join);
                continue;
            }
            let skip = |runs: f64| if visits > 0.0 { 1.0 - runs.min(visits) / visits } else { 0.5 };
            let skip = |runs| if self.context.profile.is_some() { skip(runs) } else { 0.25 };
            let next = joins.peek().copied();
            let skips = [skip(runs), skip(next.map_or(0.0, |next| places[next].heat.waves))];
            let Some(entry) = item.entry() else {
                self.guard_range(piece, join, span, skips, line);
                continue;
            };
            let shared = Join { jumps, shared: &join, runs, tests: visits, line };
            if !self.guards_all && self.chooser.clones(&shared, self.context) {
                self.context.matched("clone");
                self.copies.insert(entry, piece.copy_in(jumps, join));
                continue;
            }
            self.context.matched("flag");
            // If all other lanes wait for the next join, and none of these will, that one is the else.
            let is_else = |&next: &usize| {
                let span = region.items[next].span();
                let takes_the_rest = piece.waiting.keys().all(|label| span.contains(label));
                !self.guards_all && takes_the_rest && join.waiting.range(span).next().is_none()
            };
            let other = joins.next_if(is_else).map(|next| {
                piece.waiting.clear();
                std::mem::take(&mut places[next].piece)
            });
            piece.append_if(
                self.test(Relation::Equal, entry, line),
                [join, other.unwrap_or_default()],
                skips,
            );
        }
    }

    /// Guards a loop with several entries, by as much of its range of labels as the other lanes need.
    fn guard_range(
        &mut self,
        piece: &mut Piece,
        mut join: Piece,
        span: std::ops::Range<Label>,
        skips: [f64; 2],
        line: LineNumber,
    ) {
        self.context.matched("flag");
        piece.fix_waiting();
        let tests = [
            piece.waiting.range(..span.start).next().map(|_| self.test(Relation::AtLeast, span.start, line)),
            piece.waiting.range(span.end..).next().map(|_| self.test(Relation::Below, span.end, line)),
        ];
        for test in tests.into_iter().flatten() {
            let inner = std::mem::take(&mut join);
            join.append_if(test, [inner, Piece::default()], skips);
        }
        piece.append(join);
    }
}
