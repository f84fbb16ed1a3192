//! Dijkstra's algorithm on a grid of tiles.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use super::budget::Budget;
use super::grid::Grid;
use crate::level::tiles::Cell;

/// The work of finding one cell's distance.
const CELL_WORK: u64 = 10;

/// The distance of each cell of `over` from the nearest of the `sources`, each of which starts at a
/// distance of its own. It is `u32::MAX` past `furthest`. `cost` takes the cell left, the cell entered
/// and the step between, and gives `None` where there is no way.
pub fn dijkstra<T>(
    over: &Grid<T>,
    sources: &[(Cell, u32)],
    furthest: u32,
    budget: Budget,
    cost: impl Fn(Cell, Cell, Cell) -> Option<u32>,
) -> Grid<u32> {
    // The heap holds the distance and the cell packed into a `u64`, which compares much faster.
    let pack =
        |distance: u32, (x, y): Cell| Reverse(u64::from(distance) << 32 | (x << 16 | y) as u64);
    let mut distances = over.map(|_| u32::MAX);
    let mut queue = BinaryHeap::new();
    let mut settled = 0;
    for &(cell, distance) in sources {
        if distance < distances[cell] {
            distances[cell] = distance;
            queue.push(pack(distance, cell));
        }
    }
    while let Some(Reverse(packed)) = queue.pop() {
        let distance = (packed >> 32) as u32;
        let cell = ((packed >> 16) as u16 as i32, packed as u16 as i32);
        if distance > distances[cell] {
            continue;
        }
        settled += 1;
        for step in [(1, 0), (-1, 0), (0, 1), (0, -1)] {
            let next = (cell.0 + step.0, cell.1 + step.1);
            if distances.get(next).is_some_and(|known| *known > distance)
                && let Some(further) =
                    cost(cell, next, step).map(|more| distance.saturating_add(more))
                && further < distances[next]
                && further <= furthest
            {
                distances[next] = further;
                queue.push(pack(further, next));
            }
        }
    }
    budget.charge(settled * CELL_WORK + distances.len() as u64);
    distances
}
