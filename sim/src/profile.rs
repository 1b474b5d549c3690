//! How each branch really behaved.

use serde::{Deserialize, Serialize};

use crate::{Code, Error, InstId, Launch, LineNumber};

const FORMAT: u64 = 1;

/// What a [`Site`] is.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum SiteKind {
    /// A conditional branch. On EXEC, the lanes that enter are the active ones. On SCC or VCC, all enter
    /// when it falls through and none when it is taken.
    #[default]
    Branch,
    /// A write of EXEC, where a skip could stand. The lanes that enter are those active after it.
    ExecWrite,
}

/// The counts at one instruction. The lanes *offered* are those active before or after the latest write
/// of EXEC.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct Site {
    /// The instruction.
    pub inst: InstId,
    /// Its line when it was profiled.
    pub line: LineNumber,
    /// Whether it is a branch or a write of EXEC.
    pub kind: SiteKind,
    /// Wave visits at which no lane entered.
    pub none: u64,
    /// Wave visits at which some of the lanes offered entered.
    pub some: u64,
    /// Wave visits at which all of the lanes offered entered.
    pub all: u64,
    /// Wave visits at which the branch was taken.
    pub taken: u64,
    /// Lanes that entered, over all visits.
    pub lanes_entered: u64,
    /// Lanes that were offered, over all visits.
    pub lanes_offered: u64,
    /// Wave visits, had every wave of a launch done as its few longest did. It is 0 on R600.
    #[serde(default)]
    pub longest_visits: u64,
    /// Those of them at which no lane entered.
    #[serde(default)]
    pub longest_none: u64,
    /// Those of them at which the branch was taken.
    #[serde(default)]
    pub longest_taken: u64,
}

impl Site {
    /// Wave visits.
    pub fn visits(&self) -> u64 {
        self.none.saturating_add(self.some).saturating_add(self.all)
    }

    /// The share of wave visits at which any lane entered: what the cost models need.
    pub fn wave_probability(&self) -> Option<f64> {
        (self.visits() > 0).then(|| 1.0 - self.none as f64 / self.visits() as f64)
    }

    /// The share of the lanes offered that entered: what a source-level hint would say.
    pub fn lane_probability(&self) -> Option<f64> {
        (self.lanes_offered > 0).then(|| self.lanes_entered as f64 / self.lanes_offered as f64)
    }

    /// Counts one visit to a branch that takes the whole wave one way, even a wave with no active lane.
    pub(crate) fn record_uniform(&mut self, active: u64, taken: bool) {
        *if taken { &mut self.none } else { &mut self.all } += 1;
        self.taken += u64::from(taken);
        self.lanes_entered += if taken { 0 } else { active.count_ones().into() };
        self.lanes_offered += u64::from(active.count_ones());
    }

    /// Counts one visit.
    pub(crate) fn record(&mut self, offered: u64, entered: u64, taken: bool) {
        match entered {
            0 => self.none += 1,
            _ if entered == offered => self.all += 1,
            _ => self.some += 1,
        }
        self.taken += u64::from(taken);
        self.lanes_entered += u64::from(entered.count_ones());
        self.lanes_offered += u64::from(offered.count_ones());
    }
}

/// The counts at every branch and EXEC write of one piece of code.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Profile {
    format: u64,
    target: String,
    /// The fingerprint of the code, in hexadecimal.
    code: String,
    #[serde(default)]
    launches: Vec<Shape>,
    sites: Vec<Site>,
}

/// A launch without its arguments.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct Shape {
    kernel: String,
    grid: Vec<u32>,
    group: Vec<u32>,
    lds: u32,
}

impl Profile {
    pub(crate) fn new(code: &Code, launches: &[Launch], mut sites: Vec<Site>) -> Profile {
        sites.sort_by_key(|site| site.inst);
        let shape = |launch: &Launch| {
            let Launch { kernel, grid, group, lds, .. } = launch.clone();
            Shape { kernel, grid, group, lds }
        };
        let launches = launches.iter().map(shape).collect();
        Profile {
            format: FORMAT,
            target: code.target().to_string(),
            code: fingerprint(code),
            launches,
            sites,
        }
    }

    /// The launches that were sampled, without their arguments.
    #[doc(hidden)]
    pub fn launches(&self) -> Vec<Launch> {
        let launch = |shape: &Shape| Launch {
            lds: shape.lds,
            ..Launch::new(&shape.kernel, &shape.grid, &shape.group, Vec::new())
        };
        self.launches.iter().map(launch).collect()
    }

    /// Every site in the order of the code, unvisited ones included.
    pub fn sites(&self) -> &[Site] {
        &self.sites
    }

    /// The counts at one instruction.
    pub fn site(&self, inst: InstId) -> Option<&Site> {
        self.sites.binary_search_by_key(&inst, |site| site.inst).ok().map(|i| &self.sites[i])
    }

    /// Refuses a profile that was sampled on other code.
    pub fn check(&self, code: &Code) -> Result<(), Error> {
        if self.target != code.target().to_string() {
            let message = format!("the profile is for {}, and the code for {}", self.target, code.target());
            return Err(Error::Invalid(message));
        }
        if self.code != fingerprint(code) {
            return Err(Error::Invalid("the profile was sampled on other code; profile this code".into()));
        }
        Ok(())
    }

    /// The stored form.
    pub fn to_json(&self) -> String {
        serde_json::to_string_pretty(self).expect("a profile holds only numbers and strings") + "\n"
    }

    /// Reads the stored form.
    pub fn from_json(text: &str) -> Result<Profile, Error> {
        #[derive(Deserialize)]
        struct Header {
            format: u64,
        }
        let text = text.trim_start_matches('\u{feff}');
        let malformed = |e: serde_json::Error| {
            Error::syntax(LineNumber(e.line().max(1) as u32), format!("not a profile: {e}"))
        };
        let profile = serde_json::from_str::<Profile>(text);
        // A newer file may well have other keys.
        let format = match &profile {
            Ok(profile) => profile.format,
            Err(_) => serde_json::from_str::<Header>(text).map_err(malformed)?.format,
        };
        if format != FORMAT {
            let message = format!("the profile has format {format}, and this version reads format {FORMAT}");
            return Err(Error::Invalid(message));
        }
        let mut profile = profile.map_err(malformed)?;
        let is_impossible = |site: &&Site| {
            site.taken > site.visits()
                || site.longest_none.max(site.longest_taken) > site.longest_visits
                || site.visits().max(site.longest_visits) > 1 << 60
        };
        if let Some(site) = profile.sites.iter().find(is_impossible) {
            return Err(Error::Invalid(format!(
                "the profile's counts for line {} are impossible",
                site.line
            )));
        }
        profile.sites.sort_by_key(|site| site.inst);
        Ok(profile)
    }
}

fn fingerprint(code: &Code) -> String {
    format!("{:032x}", code.fingerprint())
}
