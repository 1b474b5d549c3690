//! The format of the files in `cases/`.
//!
//! ```text
//! [gfx900 gfx1030-w64]                                   # the targets of the cases below
//! v1=2.5 s0=-1 | v_add_f32 v0, v1, v1 => v0=5.0 s0=-1    # settings | instructions | ... => results
//! v_mov_b32 v0, v31                                      # an indented line continues the case
//!     => v0@3=3,4,5                                      # lanes 3, 4 and 5; without @, every lane
//! image_load v0, v1, s[0:7] => error: image_load         # part of the message
//! ```
//!
//! A value is an integer, a float, `nan`, or a half such as `1.5h`. For a pair such as `v[0:1]` it has 64
//! bits. `wave::run` says what a case starts with; byte `n` of its 256 bytes of data is `n`.

use wavetune_sim::Target;

use crate::wave;

pub struct Case {
    pub line: usize,
    pub targets: Vec<Target>,
    text: String,
}

pub fn read(file: &str) -> Vec<Case> {
    let (mut cases, mut targets) = (Vec::<Case>::new(), Vec::new());
    for (line, text) in (1..).zip(file.lines()) {
        let text = text.split('#').next().unwrap().trim_end();
        if let Some(names) = text.strip_prefix('[') {
            targets = names.trim_end_matches(']').split(' ').map(|name| name.parse().unwrap()).collect();
        } else if text.starts_with(' ') {
            cases.last_mut().unwrap().text += text;
        } else if !text.is_empty() {
            assert!(!targets.is_empty(), "line {line} has no targets");
            cases.push(Case { line, targets: targets.clone(), text: text.into() });
        }
    }
    cases
}

/// One register's part of `place=value`.
struct Word {
    register: String,
    lane: Option<usize>,
    bits: u32,
}

fn bits(value: &str, is_pair: bool) -> u64 {
    let (sign, digits) = value.strip_prefix('-').map_or((1, value), |digits| (-1, digits));
    let whole = digits.strip_prefix("0x").map_or_else(|| digits.parse(), |hex| u64::from_str_radix(hex, 16));
    match (whole, value.strip_suffix('h')) {
        (Ok(whole), _) => (whole as i64).wrapping_mul(sign) as u64,
        (_, Some(half)) => half::f16::from_f32(half.parse().expect(value)).to_bits().into(),
        _ if is_pair => value.parse::<f64>().expect(value).to_bits(),
        _ => value.parse::<f32>().expect(value).to_bits().into(),
    }
}

fn words(list: &str) -> Vec<Word> {
    let mut words = Vec::new();
    for item in list.split_whitespace() {
        let (place, values) = item.split_once('=').expect(item);
        let (name, first) = place.split_once('@').map_or((place, None), |(name, at)| (name, at.parse().ok()));
        let registers = match name.trim_end_matches(']').split_once('[') {
            Some((bank, range)) => range.split(':').map(|number| format!("{bank}{number}")).collect(),
            None => vec![name.to_owned()],
        };
        for (index, value) in values.split(',').enumerate() {
            let (bits, lane) = (bits(value, registers.len() == 2), first.map(|first: usize| first + index));
            let parts = registers.iter().cloned().zip([bits as u32, (bits >> 32) as u32]);
            words.extend(parts.map(|(register, bits)| Word { register, lane, bits }));
        }
    }
    words
}

fn instructions(step: &str) -> String {
    if !step.split_whitespace().all(|word| word.contains('=')) {
        return format!("{}\n", step.trim());
    }
    let set = |Word { register, bits, .. }| {
        format!("{}_mov_b32 {register}, {bits:#x}\n", if is_vgpr(&register) { 'v' } else { 's' })
    };
    words(step).into_iter().map(set).collect()
}

fn is_vgpr(name: &str) -> bool {
    name.strip_prefix('v').is_some_and(|number| number.parse::<u8>().is_ok())
}

impl Case {
    pub fn check(&self, target: Target) -> Result<(), String> {
        let (steps, results) = self.text.split_once("=>").ok_or("the case has no `=>`")?;
        let body: String = steps.split(" | ").map(instructions).collect();
        let data: Vec<u8> = (0..=255).collect();
        if let Some(message) = results.trim().strip_prefix("error: ") {
            return match wave::run(target, &body, &data, &[]) {
                Err(error) if error.to_string().contains(message) => Ok(()),
                other => Err(format!("wanted `{message}`, got {:?}", other.map_err(|e| e.to_string()))),
            };
        }
        let wanted = words(results);
        assert!(!wanted.is_empty(), "line {} expects nothing", self.line);
        let names: Vec<_> = wanted.iter().map(|word| word.register.as_str()).collect();
        let rows = wave::run(target, &body, &data, &names).map_err(|error| error.to_string())?;
        for (Word { register, lane, bits }, row) in wanted.iter().zip(rows) {
            let mut lanes = lane.map_or(0..row.len(), |lane| lane..lane + 1);
            if let Some(lane) = lanes.find(|&lane| row[lane] != *bits) {
                return Err(format!("{register}@{lane} is {:#x}, not {bits:#x}", row[lane]));
            }
        }
        Ok(())
    }
}
