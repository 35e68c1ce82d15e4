//! Sentences that crates without gettext hand to the app for translation.

use std::fmt;

/// An English template with `{name}` placeholders, and the values for them.
///
/// Build one with [`msg!`](crate::msg), [`nmsg!`](crate::nmsg) or [`pmsg!`](crate::pmsg), which
/// xgettext extracts. `Display` gives the English sentence.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Message {
    pub context: Option<&'static str>,
    pub text: &'static str,
    /// The English plural form, and the count that chooses between the forms.
    pub plural: Option<(&'static str, u64)>,
    arguments: Vec<(&'static str, Argument)>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
enum Argument {
    Text(String),
    Nested(Message),
}

/// An error, hint or reason that can be put into words for the player.
pub trait Explain {
    fn message(&self) -> Message;
}

impl Message {
    pub fn new(
        context: Option<&'static str>,
        text: &'static str,
        plural: Option<(&'static str, u64)>,
    ) -> Self {
        Self { context, text, plural, arguments: Vec::new() }
    }

    /// Fills `{name}` with a value that needs no translation.
    #[must_use]
    pub fn with(mut self, name: &'static str, value: impl fmt::Display) -> Self {
        self.arguments.push((name, Argument::Text(value.to_string())));
        self
    }

    /// Fills `{name}` with another message, such as the cause of a failure.
    #[must_use]
    pub fn nest(mut self, name: &'static str, inner: Message) -> Self {
        self.arguments.push((name, Argument::Nested(inner)));
        self
    }

    /// Fills in the template that `translate` picks. Braces inside values stay as they are.
    pub fn render(&self, translate: &dyn Fn(&Message) -> String) -> String {
        let template = translate(self);
        let mut sentence = String::with_capacity(template.len());
        let mut rest = template.as_str();
        while let Some((before, after)) = rest.split_once('{') {
            sentence.push_str(before);
            if let Some((name, tail)) = after.split_once('}')
                && let Some(value) = self.value(name, translate)
            {
                sentence.push_str(&value);
                rest = tail;
            } else {
                // This brace opens no placeholder, so it is just text.
                sentence.push('{');
                rest = after;
            }
        }
        sentence + rest
    }

    fn value(&self, name: &str, translate: &dyn Fn(&Message) -> String) -> Option<String> {
        match self.arguments.iter().find(|(key, _)| *key == name) {
            Some((_, Argument::Text(text))) => Some(text.clone()),
            Some((_, Argument::Nested(inner))) => Some(inner.render(translate)),
            None if name == "n" => self.plural.map(|(_, count)| count.to_string()),
            None => None,
        }
    }

    fn english(&self) -> String {
        match self.plural {
            Some((plural, count)) if count != 1 => plural.to_owned(),
            _ => self.text.to_owned(),
        }
    }
}

impl fmt::Display for Message {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.render(&Self::english))
    }
}

impl std::error::Error for Message {}

impl Explain for Message {
    fn message(&self) -> Message {
        self.clone()
    }
}

/// A translatable [`Message`]: `msg!("Tile {tile} is repeated", tile = 7)`.
#[macro_export]
macro_rules! msg {
    ($text:literal $(, $name:ident = $value:expr)* $(,)?) => {
        $crate::Message::new(None, $text, None)$(.with(stringify!($name), &$value))*
    };
}

/// A [`Message`] with plural forms; the count fills `{n}`.
#[macro_export]
macro_rules! nmsg {
    ($one:literal, $many:literal, $count:expr $(, $name:ident = $value:expr)* $(,)?) => {
        $crate::Message::new(None, $one, Some(($many, u64::try_from($count).unwrap_or(0))))
            $(.with(stringify!($name), &$value))*
    };
}

/// A [`Message`] with a context, for short words that translate in several ways.
#[macro_export]
macro_rules! pmsg {
    ($context:literal, $text:literal $(, $name:ident = $value:expr)* $(,)?) => {
        $crate::Message::new(Some($context), $text, None)$(.with(stringify!($name), &$value))*
    };
}

/// The start of some input, short and plain enough to quote in a message.
pub fn excerpt(text: &str) -> String {
    const LIMIT: usize = 40;
    let mut letters = text.chars().map(|c| if c.is_control() { '\u{fffd}' } else { c });
    let mut quoted: String = letters.by_ref().take(LIMIT).collect();
    if letters.next().is_some() {
        quoted.push('…');
    }
    quoted
}
