use std::fmt::{self, Display};

use crate::wording::closest;

/// The result of anything in levelsmith that can fail.
pub type Result<T, E = Error> = std::result::Result<T, E>;

/// Whose move it is after a failure.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum ErrorKind {
    /// A parameter or a file is wrong.
    Input,
    /// The parameters are valid, but no level met them within the work budget.
    Budget,
}

/// A failure: its cause and, where there is one, the way out.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Error {
    kind: ErrorKind,
    message: String,
    help: Option<String>,
    param: Option<String>,
}

impl Error {
    /// A wrong parameter or file.
    pub fn input(message: impl Into<String>) -> Self {
        Self { kind: ErrorKind::Input, message: message.into(), help: None, param: None }
    }

    /// The end of the work budget.
    pub fn budget(message: impl Into<String>) -> Self {
        Self { kind: ErrorKind::Budget, ..Self::input(message) }
    }

    /// A name that is none of the `known` ones. `what` says what kind of name it is.
    pub fn unknown<'a>(what: &str, name: &str, known: impl IntoIterator<Item = &'a str>) -> Self {
        let known: Vec<&str> = known.into_iter().collect();
        let help = match closest(name, &known) {
            Some(meant) => format!("did you mean `{meant}`?"),
            None => format!("choose from {}", known.join(", ")),
        };
        Self::input(format!("unknown {what} `{}`", name.escape_debug())).with_help(help)
    }

    /// Adds what the user can do about it.
    pub fn with_help(self, help: impl Into<String>) -> Self {
        Self { help: Some(help.into()), ..self }
    }

    /// Records the parameter at fault.
    pub fn blaming(self, param: impl Into<String>) -> Self {
        Self { param: Some(param.into()), ..self }
    }

    /// Puts a place, such as a file or a line, in front of the message.
    pub fn at(self, place: impl Display) -> Self {
        Self { message: format!("{place}: {}", self.message), ..self }
    }

    /// The kind of failure.
    pub fn kind(&self) -> ErrorKind {
        self.kind
    }

    /// The cause.
    pub fn message(&self) -> &str {
        &self.message
    }

    /// What to do about it.
    pub fn help(&self) -> Option<&str> {
        self.help.as_deref()
    }

    /// The parameter at fault, for an interface to point at.
    pub fn param(&self) -> Option<&str> {
        self.param.as_deref()
    }
}

impl Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.message)?;
        self.help.iter().try_for_each(|help| write!(f, "\nhelp: {help}"))
    }
}

impl std::error::Error for Error {}
