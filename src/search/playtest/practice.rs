//! When the players have practised enough, and which round they should go by.
//!
//! A round can do worse than the last: a new node may promise a short cut that is not quite there.
//! So the best round so far is kept, as in the pocket algorithm.

use super::hands::Skill;
use super::report::{Playtest, Results};

/// For this many rounds, pendulums and erasers are left out, while the players learn the ground.
pub const GROUND_ROUNDS: usize = 2;
/// The fewest and the most rounds.
const LEAST_ROUNDS: usize = 4;
pub const MOST_ROUNDS: usize = 14;
/// Bad advice adds deaths, so the more the players die, the better the table has to be. Practice
/// goes on while their deaths, times the share of their choices that the table misjudged, come to
/// this share of the [`tolerance`].
const MISJUDGED_SHARE: f64 = 0.05;
/// On ropes the table may never do better, so it ends once this many rounds have not beaten the
/// best.
const PATIENCE: usize = 4;
/// A round does not count if this share of the players get stuck.
const MOST_STUCK: f64 = 0.02;
/// It is given up if, in this many rounds, this share of the experts have never finished. One bad
/// round proves nothing: the table may have just found a short cut that is not there.
const ROUNDS_TO_FINISH_IN: usize = 5;
const LEAST_FINISHED: f64 = 0.3;

/// How far two ratings of one level may be apart, near that many deaths.
pub fn tolerance(deaths: f64) -> f64 {
    deaths / 4.0 + 0.3
}

/// How one round of practice went.
#[derive(Clone, Copy)]
pub struct Round {
    /// The mean over all skills, and its standard error.
    deaths: f64,
    error: f64,
    /// The share of the players' choices that the table was wrong about.
    misjudged_share: f64,
    stuck_share: f64,
    experts_finish: bool,
}

impl Round {
    pub fn of(playtest: &Playtest, misjudged_share: f64) -> Self {
        let results = Results::of(&playtest.attempts.concat());
        Self {
            deaths: results.mean_deaths,
            error: results.error,
            misjudged_share,
            stuck_share: playtest.stuck_share(),
            experts_finish: playtest.results(Skill::Expert).finished_share >= LEAST_FINISHED,
        }
    }

    /// Few deaths say nothing of a table if the players do not get through by it.
    fn counts(&self) -> bool {
        self.experts_finish && self.stuck_share < MOST_STUCK
    }
}

/// The rounds so far.
pub struct Practice {
    pub rounds: Vec<Round>,
    /// How many of the first rounds leave out something that the level has.
    partial_rounds: usize,
}

impl Practice {
    pub fn new(has_moving_hazards: bool) -> Self {
        Self {
            rounds: Vec::new(),
            partial_rounds: if has_moving_hazards { GROUND_ROUNDS } else { 0 },
        }
    }

    /// Whether the last round was played with the level's pendulums and erasers, if it has any.
    pub fn has_met_the_hazards(&self) -> bool {
        self.rounds.len() > self.partial_rounds
    }

    /// How many rounds have come after the one with the fewest deaths. `None` if none counts yet.
    pub fn rounds_since_best(&self) -> Option<usize> {
        let latest_first = self.rounds.get(GROUND_ROUNDS..)?.iter().rev().enumerate();
        let counted = latest_first.filter(|(_, round)| round.counts());
        let best = counted.min_by(|(_, a), (_, b)| a.deaths.total_cmp(&b.deaths));
        best.map(|(since, _)| since)
    }

    pub fn is_settled(&self) -> bool {
        let ([.., before, last], Some(since_best)) = (&self.rounds[..], self.rounds_since_best())
        else {
            return false;
        };
        let allowed_change = tolerance(last.deaths) / 2.0 + 2.0 * last.error;
        let is_steady = last.counts() && (before.deaths - last.deaths).abs() <= allowed_change;
        let has_more_to_learn = self.rounds.len() < MOST_ROUNDS
            && last.deaths * last.misjudged_share >= MISJUDGED_SHARE * tolerance(last.deaths);
        let has_converged = self.rounds.len() >= LEAST_ROUNDS && is_steady && !has_more_to_learn;
        has_converged || since_best >= PATIENCE
    }

    pub fn is_hopeless(&self) -> bool {
        let mut whole_rounds = self.rounds.iter().skip(self.partial_rounds);
        self.rounds.len() >= ROUNDS_TO_FINISH_IN && !whole_rounds.any(|round| round.experts_finish)
    }

    pub fn is_over(&self) -> bool {
        self.is_settled() || self.is_hopeless() || self.rounds.len() >= MOST_ROUNDS
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const GOOD: Round = Round {
        deaths: 1.0,
        error: 0.1,
        misjudged_share: 0.0,
        stuck_share: 0.0,
        experts_finish: true,
    };
    const FAILED: Round = Round {
        deaths: 12.0,
        experts_finish: false,
        ..GOOD
    };

    fn among_hazards(rounds: &[Round]) -> Practice {
        let mut practice = Practice::new(true);
        practice.rounds.extend(rounds);
        practice
    }

    #[test]
    fn it_is_given_up_only_if_experts_have_never_finished_among_the_hazards() {
        assert!(!among_hazards(&[GOOD, GOOD, GOOD, FAILED, FAILED]).is_over());
        assert!(!among_hazards(&[GOOD, GOOD, FAILED, FAILED]).is_over());
        assert!(among_hazards(&[GOOD, GOOD, FAILED, FAILED, FAILED]).is_hopeless());
    }

    #[test]
    fn it_goes_on_while_deaths_change_or_players_are_stuck_or_misled() {
        let is_settled_by = |last| among_hazards(&[GOOD, GOOD, GOOD, last]).is_settled();
        assert!(is_settled_by(GOOD));
        assert!(!is_settled_by(Round {
            deaths: 0.5,
            ..GOOD
        }));
        assert!(!is_settled_by(Round {
            stuck_share: 0.05,
            ..GOOD
        }));
        assert!(!is_settled_by(Round {
            misjudged_share: 0.1,
            ..GOOD
        }));
    }

    #[test]
    fn it_ends_when_the_best_round_stays_unbeaten() {
        let misled = |deaths| Round {
            deaths,
            misjudged_share: 0.2,
            ..GOOD
        };
        let stuck = Round {
            stuck_share: 0.5,
            ..misled(0.0)
        };
        // The first two rounds have no hazards, and so cannot be the best.
        let mut practice = among_hazards(&[0.0, 0.0, 2.0, 0.5, 0.9, 0.6].map(misled));
        practice.rounds.push(stuck);
        assert_eq!(practice.rounds_since_best(), Some(3));
        assert!(!practice.is_settled());
        practice.rounds.push(misled(1.5));
        assert!(practice.is_settled());
    }
}
