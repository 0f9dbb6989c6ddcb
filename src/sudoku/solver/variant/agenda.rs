//! The narrowers and houses that are due to be looked at, because one of their cells has changed.

use crate::sudoku::narrowing::Model;

#[derive(Clone, Copy)]
pub(super) enum Task {
    Narrower(usize),
    House(usize),
    ImpliedNarrower(usize),
}

/// Some of the tasks of one word of a set.
#[derive(Clone, Copy)]
struct Bits {
    word: usize,
    mask: u64,
}

/// A set of tasks has a bit for each, in the order of `tasks`.
pub(super) struct Agenda {
    /// Those that do most for their cost come first.
    tasks: Vec<Task>,
    tasks_of_cells: Vec<Vec<Bits>>,
    due: Vec<u64>,
    dropped: Vec<u64>,
    latest: Bits,
}

impl Agenda {
    pub fn new(model: &Model) -> Self {
        let narrowers = model.narrowers.iter().enumerate();
        let (implied, stated): (Vec<_>, Vec<_>) = narrowers.partition(|(_, narrower)| narrower.is_implied);
        let stated = stated.into_iter().map(|(index, one)| (Task::Narrower(index), &one.cells));
        let houses = model.houses.iter().enumerate().map(|(index, cells)| (Task::House(index), cells));
        let implied = implied.into_iter().map(|(index, one)| (Task::ImpliedNarrower(index), &one.cells));

        let mut tasks = Vec::new();
        let mut tasks_of_cells = vec![Vec::<Bits>::new(); model.candidates.len()];
        for (task, cells) in stated.chain(houses).chain(implied) {
            let bit = Bits { word: tasks.len() / 64, mask: 1 << (tasks.len() % 64) };
            tasks.push(task);
            for &cell in cells {
                match tasks_of_cells[cell].last_mut() {
                    Some(bits) if bits.word == bit.word => bits.mask |= bit.mask,
                    _ => tasks_of_cells[cell].push(bit),
                }
            }
        }
        let none = vec![0; tasks.len().div_ceil(64)];
        Self { tasks, tasks_of_cells, due: none.clone(), dropped: none, latest: Bits { word: 0, mask: 0 } }
    }

    #[inline]
    pub fn add_tasks_of(&mut self, cell: usize) {
        for &Bits { word, mask } in &self.tasks_of_cells[cell] {
            self.due[word] |= mask & !self.dropped[word];
        }
    }

    /// Takes the first task that is due.
    #[inline]
    pub fn pop(&mut self) -> Option<Task> {
        let word = self.due.iter().position(|&bits| bits != 0)?;
        let bit = self.due[word].trailing_zeros();
        self.latest = Bits { word, mask: 1 << bit };
        self.due[word] &= !self.latest.mask;
        Some(self.tasks[64 * word + bit as usize])
    }

    /// Sees that the task that was last taken never falls due again.
    pub fn drop_latest(&mut self) {
        self.dropped[self.latest.word] |= self.latest.mask;
    }

    pub fn clear(&mut self) {
        self.due.fill(0);
    }
}
