//! Many levels in one NumPy array.
//!
//! NumPy's own memory is the quickest to fill, but a job that borrows it cannot be left behind on
//! Ctrl-C. So slow levels go into memory of their job's own, which NumPy then adopts.

use std::time::{Duration, Instant};

use levelsmith::Seed;
use levelsmith_bridge::{Shape, Stack, Stop};
use numpy::{Element, PyArray1, PyArrayMethods};
use pyo3::exceptions::PyMemoryError;
use pyo3::prelude::*;

use crate::crossing::{Array, Result, empty};
use crate::plan::Plan;
use crate::work;

/// Ctrl-C may wait for a level that takes no longer than this.
const BRIEF: Duration = Duration::from_millis(200);

/// The tiles, and the heights, which are empty unless they were asked for.
pub type Arrays<'py> = (Array<'py, u8>, Array<'py, i32>);

#[derive(Clone, Copy)]
pub struct Order {
    pub seed: Seed,
    pub count: usize,
    pub has_heights: bool,
}

impl Order {
    /// Those of the tiles and of the heights.
    fn axes(self, shape: Shape) -> [Vec<usize>; 2] {
        [self.count, self.count * usize::from(self.has_heights)]
            .map(|count| [count].into_iter().chain(shape.axes()).collect())
    }

    fn fill(self, stack: &Stack, tiles: &mut [u8], heights: &mut [i32], stop: Stop) -> Result<()> {
        Ok(match self.has_heights {
            true => stack.fill_with_heights(tiles, heights, stop),
            false => stack.fill(tiles, stop),
        }?)
    }
}

pub fn make<'py>(py: Python<'py>, plan: &Plan, order: Order) -> Result<Arrays<'py>> {
    if let Some(&shape) = plan.brief_shape.get() {
        return in_place(py, &plan.plan, order, shape);
    }
    let shared = plan.plan.clone();
    let (shape, cells) = work::run(py, move |stop| {
        let started = Instant::now();
        let stack = Stack::new(&shared, order.seed)?;
        let length = stack.cells(order.count as u64)?;
        if started.elapsed() < BRIEF {
            return Ok((stack.shape(), None));
        }
        let (mut tiles, mut heights) =
            (zeros(length)?, zeros(length * usize::from(order.has_heights))?);
        order.fill(&stack, &mut tiles, &mut heights, stop)?;
        Ok((stack.shape(), Some((tiles, heights))))
    })?;
    let Some((tiles, heights)) = cells else {
        return in_place(py, &plan.plan, order, *plan.brief_shape.get_or_init(|| shape));
    };
    let [of_tiles, of_heights] = order.axes(shape);
    Ok((adopt(py, tiles, of_tiles)?, adopt(py, heights, of_heights)?))
}

fn in_place<'py>(
    py: Python<'py>,
    plan: &levelsmith::Plan,
    order: Order,
    shape: Shape,
) -> Result<Arrays<'py>> {
    let [of_tiles, of_heights] = order.axes(shape);
    let arrays = (empty(py, &of_tiles)?, empty(py, &of_heights)?);
    let mut loans = (arrays.0.readwrite(), arrays.1.readwrite());
    let tiles = loans.0.as_slice_mut().expect("a new array is contiguous");
    let heights = loans.1.as_slice_mut().expect("a new array is contiguous");
    work::run_borrowing(py, |stop| {
        let stack = Stack::new(plan, order.seed)?;
        assert_eq!(stack.shape(), shape, "the levels of a plan have one number of floors");
        order.fill(&stack, tiles, heights, stop)
    })?;
    Ok(arrays)
}

/// `vec!` gets zeros for nothing, but aborts where there is no room, so that is asked first.
fn zeros<T: Clone + Default>(length: usize) -> PyResult<Vec<T>> {
    let refusal = |_| PyMemoryError::new_err(format!("no room for an array of {length} cells"));
    std::hint::black_box(&mut Vec::<T>::new()).try_reserve_exact(length).map_err(refusal)?;
    Ok(vec![T::default(); length])
}

pub fn adopt<T: Element>(
    py: Python<'_>,
    cells: Vec<T>,
    axes: Vec<usize>,
) -> PyResult<Array<'_, T>> {
    PyArray1::from_vec(py, cells).reshape(axes)
}
