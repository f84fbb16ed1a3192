//! What a level has to meet for `check` to succeed.

use super::Checked;
use crate::cli::Status;
use crate::cli::arguments::Check;
use crate::search::{Findings, TrapReport, Verdict};

/// The worst outcome of the requirements that apply.
pub fn status(checked: &Checked, options: &Check) -> Status {
    let mut gates = vec![has_no_warnings(checked, options)];
    if let Some(findings) = &checked.findings {
        gates.extend([has_route(findings), has_no_traps(findings)]);
        if options.all_stars {
            gates.push(findings.trap_report().and_then(TrapReport::all_stars));
        }
        if let Some(ticks) = options.min_window {
            gates.push(has_window(findings, ticks));
        }
    }
    if let Some((_, findings)) = &checked.compared {
        gates.push(has_route(findings));
    }
    let status = |is_met: Option<bool>| match is_met {
        Some(true) => Status::Success,
        Some(false) => Status::Flawed,
        None => Status::Undecided,
    };
    gates.into_iter().map(status).max().unwrap_or_default()
}

// Each of these gives `None` if the search could not tell.

fn has_no_warnings(checked: &Checked, options: &Check) -> Option<bool> {
    Some(!options.deny_warnings || checked.rules().warnings().is_empty())
}

fn has_route(findings: &Findings) -> Option<bool> {
    (findings.verdict() != Verdict::OutOfBudget).then(|| findings.route().is_some())
}

fn has_no_traps(findings: &Findings) -> Option<bool> {
    match findings.trap_report() {
        Some(report) if !report.traps().is_empty() => Some(false),
        Some(report) => report.is_complete().then_some(true),
        None => Some(true),
    }
}

pub fn has_window(findings: &Findings, least_ticks: u32) -> Option<bool> {
    let tightest = findings.difficulty()?.tightest();
    Some(tightest.is_none_or(|moment| moment.window() >= least_ticks))
}
