//! Values and errors on their way between Rust and Python.

use std::io;

use levelsmith::params::Params;
use levelsmith::{Error, ErrorKind};
use levelsmith_bridge::files::Fault;
use numpy::{Element, PyArrayDyn, PyArrayMethods};
use pyo3::prelude::*;
use serde::Serialize;
use serde::de::DeserializeOwned;

pub type Result<T> = std::result::Result<T, Raised>;

pyo3::import_exception!(levelsmith._errors, InputError);
pyo3::import_exception!(levelsmith._errors, BudgetError);

/// An exception. It is made only when Python gets it, so any thread may hold one.
pub struct Raised(PyErr);

impl From<Error> for Raised {
    fn from(error: Error) -> Self {
        let (help, param) = (error.help().map(String::from), error.param().map(String::from));
        let fields = (error.message().to_owned(), help, param);
        Self(match error.kind() {
            ErrorKind::Budget => BudgetError::new_err(fields),
            _ => InputError::new_err(fields),
        })
    }
}

/// The system's failures are an `OSError` of the fitting class.
impl From<Fault> for Raised {
    fn from(Fault { error, cause }: Fault) -> Self {
        match cause {
            Some(cause) => Self(io::Error::new(cause.kind(), error.to_string()).into()),
            None => error.into(),
        }
    }
}

impl From<PyErr> for Raised {
    fn from(error: PyErr) -> Self {
        Self(error)
    }
}

impl From<Raised> for PyErr {
    fn from(Raised(error): Raised) -> Self {
        error
    }
}

pub fn to_json(data: &impl Serialize) -> String {
    serde_json::to_string(data).expect("it is plain data")
}

pub fn from_json<T: DeserializeOwned>(json: &str) -> Result<T> {
    Ok(serde_json::from_str(json).map_err(|error| Error::input(error.to_string()))?)
}

/// Declared settings, from the JSON of those that differ from the defaults.
pub fn settings<P: Params>(json: &str) -> Result<P> {
    Ok(levelsmith_bridge::settings(&from_json(json)?)?)
}

pub type Array<'py, T> = Bound<'py, PyArrayDyn<T>>;

/// An array that must be filled before it is read. NumPy zeroes nothing, asks for huge pages where
/// they pay, and raises `MemoryError` where Rust would abort.
pub fn empty<'py, T: Element>(py: Python<'py>, axes: &[usize]) -> PyResult<Array<'py, T>> {
    static EMPTY: pyo3::sync::PyOnceLock<Py<PyAny>> = pyo3::sync::PyOnceLock::new();
    Ok(EMPTY.import(py, "numpy", "empty")?.call1((axes, T::get_dtype(py)))?.cast_into()?)
}

/// A new array, with every cell written by `fill`. Other Python threads run meanwhile.
pub fn filled<'py, T: Element>(
    py: Python<'py>,
    axes: &[usize],
    fill: impl FnOnce(&mut [T]) -> levelsmith::Result<()> + Send,
) -> Result<Array<'py, T>> {
    let array = empty(py, axes)?;
    let mut loan = array.readwrite();
    let cells = loan.as_slice_mut().expect("a new array is contiguous");
    py.detach(|| fill(cells))?;
    Ok(array)
}
