//! One launch, checked: the registers that each of its waves starts with.

use super::arguments::{Arguments, KERNARG, PACKET, QUEUE};
use super::buffer::{ADD_LANE_ID, SCRATCH_BASE};
use super::entry::Entry;
use super::wave::{MODE_HALF_OVERFLOW, RowId, State, Wave};
use crate::gcn::asm::Descriptor;
use crate::gcn::{Reg, Resources};
use crate::launch::Geometry;
use crate::row::Row;
use crate::{Error, Feature, InstId, Launch, Target};

const MAX_SCRATCH_BYTES: u32 = 256 << 10;

pub(super) struct Dispatch {
    pub geometry: Geometry,
    pub resources: Resources,
    pub entry: InstId,
    pub may_wait: bool,
    pub instructions_per_wave: Option<u64>,
    pub rows: usize,
    scratch_bytes: u32,
    mode: u32,
    user_sgprs: Vec<u32>,
    /// Whether the workgroup's x, y and z, and the word about the wave, follow them.
    system_sgprs: [bool; 4],
    /// Whether the offset of its scratch memory comes next. It is zero.
    has_scratch_offset: bool,
    /// How many of a work-item's ids it is given.
    item_ids: usize,
    packs_item_ids: bool,
    has_ids_in_ttmps: bool,
    /// The x, y and z of each lane of each wave of a whole workgroup.
    whole_group_ids: Vec<[Row; 3]>,
}

impl Dispatch {
    pub fn new(
        kernel: &Entry<'_>,
        target: Target,
        launch: &Launch,
        arguments: &Arguments<'_>,
    ) -> Result<Dispatch, Error> {
        let (geometry, descriptor, scratch_bytes) =
            (arguments.geometry, &kernel.descriptor, kernel.scratch_bytes);
        let resources = Resources { lds: launch.checked_lds(arguments.lds, target)?, ..kernel.resources };
        if scratch_bytes > MAX_SCRATCH_BYTES {
            return Err(launch.refusal("a work-item's scratch memory is over the limit of 256 KiB"));
        }

        let enabled = |field: &str, default: u32| descriptor.get(field, default).map(|value| value != 0);
        let mut dispatch = Dispatch {
            geometry,
            resources,
            entry: kernel.start,
            rows: kernel.rows,
            scratch_bytes: scratch_bytes.next_multiple_of(4),
            mode: initial_mode(descriptor, target)?,
            user_sgprs: user_sgprs(descriptor, arguments, scratch_bytes)?,
            may_wait: kernel.may_wait,
            instructions_per_wave: kernel.instructions_per_wave,
            system_sgprs: [
                enabled("system_sgpr_workgroup_id_x", 1)?,
                enabled("system_sgpr_workgroup_id_y", 0)?,
                enabled("system_sgpr_workgroup_id_z", 0)?,
                enabled("system_sgpr_workgroup_info", 0)?,
            ],
            has_scratch_offset: enabled("system_sgpr_private_segment_wavefront_offset", 0)?,
            item_ids: descriptor.get("system_vgpr_workitem_id", 0)?.min(2) as usize + 1,
            packs_item_ids: target.has(Feature::PackedItemIds),
            has_ids_in_ttmps: target.has(Feature::GroupIdsInTtmps),
            whole_group_ids: Vec::new(),
        };
        let lanes = target.wave().lanes();
        let waves = geometry.group_items().div_ceil(lanes);
        dispatch.whole_group_ids =
            (0..waves).map(|wave| dispatch.item_ids(geometry.group, wave * lanes)).collect();
        Ok(dispatch)
    }

    /// How many SGPRs and VGPRs hardware sets.
    pub fn given_registers(&self) -> (usize, u16) {
        let system = self.system_sgprs.into_iter().chain([self.has_scratch_offset]).filter(|&on| on).count();
        (self.user_sgprs.len() + system, if self.packs_item_ids { 1 } else { self.item_ids as u16 })
    }

    /// The first three VGPRs of the wave that starts at work-item `first` of a group of `size`.
    fn item_ids(&self, [width, height, _]: [u32; 3], first: u32) -> [Row; 3] {
        let mut rows = [Row::ZERO; 3];
        let next = |&[x, y, z]: &[u32; 3]| match (x + 1 < width, y + 1 < height) {
            (true, _) => Some([x + 1, y, z]),
            (_, true) => Some([0, y + 1, z]),
            _ => Some([0, 0, z + 1]),
        };
        let start = [first % width, first / width % height, first / (width * height)];
        for (lane, ids) in std::iter::successors(Some(start), next).take(64).enumerate() {
            for (axis, id) in ids.into_iter().enumerate().take(self.item_ids) {
                let (row, shift) = if self.packs_item_ids { (0, 10 * axis) } else { (axis, 0) };
                rows[row][lane] |= id << shift;
            }
        }
        rows
    }

    /// Puts a wave, new or used, in its starting state. All that the kernel has not been given is zero, so
    /// that no result can depend on what ran before.
    #[inline(always)]
    pub fn start_wave(&self, wave: &mut Wave, group: [u32; 3], size: [u32; 3], index: u32) {
        let (lanes, items) = (wave.lanes() as u32, size.iter().product::<u32>());
        (wave.pc, wave.state, wave.signalled) = (self.entry.0 as usize, State::Running, None);
        (wave.executed, wave.index, wave.recent_reads, wave.news) = (0, index, [0; 8], 0);
        wave.scratch.clear();
        wave.scratch.resize((self.scratch_bytes * lanes) as usize, 0);

        let partial_ids;
        let ids = if size == self.geometry.group {
            &self.whole_group_ids[index as usize]
        } else {
            partial_ids = self.item_ids(size, index * lanes);
            &partial_ids
        };
        wave.resize(self.rows);
        let (first, rest) = wave.registers.rows[RowId::vgpr(0).index()..].split_at_mut(3);
        first.iter_mut().zip(ids).for_each(|(row, ids)| row.update(wave.wide, |lane, _| ids[lane]));
        rest.iter_mut().for_each(|row| row.update(wave.wide, |_, _| 0));

        wave.scalars[..Reg::SCALARS.into()].fill(0);
        wave.scalars[..self.user_sgprs.len()].copy_from_slice(&self.user_sgprs);
        let about_wave = u32::from(index == 0) << 31 | index << 6 | items.div_ceil(lanes);
        let mut next = self.user_sgprs.len();
        for (slot, value) in [group[0], group[1], group[2], about_wave].iter().enumerate() {
            wave.scalars[next] = if self.system_sgprs[slot] { *value } else { 0 };
            next += usize::from(self.system_sgprs[slot]);
        }
        if self.has_ids_in_ttmps {
            for (ttmp, value) in [(7, group[1] & 0xffff | group[2] << 16), (8, index << 25), (9, group[0])] {
                wave.scalars[usize::from(Reg::ttmp(ttmp).first)] = value;
            }
        }
        wave.set_exec(u64::MAX >> (64 - lanes.min(items - index * lanes)));
        wave.set_mode(self.mode);
    }
}

fn initial_mode(descriptor: &Descriptor<'_>, target: Target) -> Result<u32, Error> {
    // Each field with its default, offset and mask.
    let fields = [
        ("float_round_mode_32", 0, 0, 3),
        ("float_round_mode_16_64", 0, 2, 3),
        ("float_denorm_mode_32", 0, 4, 3),
        ("float_denorm_mode_16_64", 3, 6, 3),
        ("dx10_clamp", 1, 8, 1),
        ("ieee_mode", target.has(Feature::IeeeMode).into(), 9, 1),
        ("fp16_overflow", 0, MODE_HALF_OVERFLOW.trailing_zeros(), 1),
    ];
    fields.into_iter().try_fold(0, |mode, (name, default, offset, mask)| {
        Ok(mode | (descriptor.get(name, default)? & mask) << offset)
    })
}

fn user_sgprs(
    descriptor: &Descriptor<'_>,
    arguments: &Arguments<'_>,
    scratch_bytes: u32,
) -> Result<Vec<u32>, Error> {
    let pair = |value: u64| vec![value as u32, (value >> 32) as u32];
    let in_order = [
        (
            "user_sgpr_private_segment_buffer",
            [pair(SCRATCH_BASE | 1 << 63), vec![u32::MAX, ADD_LANE_ID]].concat(),
        ),
        ("user_sgpr_dispatch_ptr", pair(arguments.address(PACKET))),
        ("user_sgpr_queue_ptr", pair(arguments.address(QUEUE))),
        ("user_sgpr_kernarg_segment_ptr", pair(arguments.address(KERNARG))),
        ("user_sgpr_dispatch_id", pair(0)),
        ("user_sgpr_flat_scratch_init", pair(0)),
        ("user_sgpr_private_segment_size", vec![scratch_bytes]),
    ];
    let mut sgprs = Vec::new();
    for (field, words) in in_order {
        if descriptor.get(field, 0)? != 0 {
            sgprs.extend(words);
        }
    }
    let words = arguments.bytes[KERNARG..].as_chunks().0.iter().map(|&word| u32::from_le_bytes(word));
    let preloaded = words
        .skip(descriptor.get("user_sgpr_kernarg_preload_offset", 0)? as usize)
        .chain(std::iter::repeat(0));
    sgprs.extend(preloaded.take(descriptor.get("user_sgpr_kernarg_preload_length", 0)?.min(64) as usize));
    let count = sgprs.len().max(descriptor.get("user_sgpr_count", 0)? as usize);
    if count > 32 {
        return Err(Error::syntax(descriptor.line, "the kernel asks for more than 32 user SGPRs"));
    }
    sgprs.resize(count, 0);
    Ok(sgprs)
}
