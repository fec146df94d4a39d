//! The small part of a shell's language whose meaning can be told without running it. All else cannot be read.

use std::{iter::Peekable, mem, str::Chars};

use super::two_readings;
use crate::rules::Rules;

/// As the first word, each starts something that is no simple command.
const RESERVED: &str = "! { } [[ ]] case coproc do done elif else end esac fi for foreach function if in repeat select then time until while";

/// The simple commands of a script, each as its words.
pub(super) fn commands(script: &str, rules: Rules) -> Option<Vec<Vec<String>>> {
    if rules >= Rules::V3 && two_readings::in_script(script) {
        return None;
    }
    let letters = script.chars().peekable();
    let mut reader = Reader { letters, rules, commands: Vec::new(), words: Vec::new(), needs_command: false };
    while reader.step()? {}
    reader.end_command()?;
    (!reader.needs_command && !reader.commands.is_empty()).then_some(reader.commands)
}

/// A command's words, as one line.
pub(crate) fn line_of(words: &[impl AsRef<str>]) -> String {
    words.iter().map(|word| quoted(word.as_ref())).collect::<Vec<_>>().join(" ")
}

/// A word, spelt so that [`commands`] reads it back. A star stays bare, as it does in a place.
fn quoted(word: &str) -> String {
    let is_plain = |letter: char| letter.is_alphanumeric() || "_-+.,:/@%*~".contains(letter);
    if !word.is_empty() && word.chars().all(is_plain) {
        word.into()
    } else {
        format!("'{}'", word.replace('\'', r"'\''"))
    }
}

struct Reader<'a> {
    letters: Peekable<Chars<'a>>,
    rules: Rules,
    commands: Vec<Vec<String>>,
    words: Vec<String>,
    /// After `&&`, `||` or `|`.
    needs_command: bool,
}

#[derive(Default)]
struct Word {
    text: String,
    /// The part of it that is outside quotes, which is all that the shell acts on.
    bare: String,
    is_quoted: bool,
}

impl Reader<'_> {
    /// Reads one word or operator, and returns whether there was one.
    fn step(&mut self) -> Option<bool> {
        let Some(&next) = self.letters.peek() else { return Some(false) };
        match next {
            ' ' | '\t' => _ = self.letters.next(),
            '\n' => {
                self.letters.next();
                self.end_command()?;
            }
            '<' | '>' => self.redirection()?,
            ';' | '&' | '|' => {
                self.letters.next();
                if next == '&' && self.letters.peek() == Some(&'>') {
                    return self.redirection().map(|()| true);
                }
                let is_doubled = next != ';' && self.takes(next);
                self.words.first()?;
                self.end_command()?;
                self.needs_command = is_doubled || next == '|';
            }
            '#' => return None,
            _ => self.add_word()?,
        }
        Some(true)
    }

    fn takes(&mut self, letter: char) -> bool {
        self.letters.next_if_eq(&letter).is_some()
    }

    fn add_word(&mut self) -> Option<()> {
        let word = self.word()?;
        let is_stream = !word.is_quoted
            && matches!(word.text.as_bytes(), [b'0'..=b'9'])
            && matches!(self.letters.peek(), Some('<' | '>'));
        let is_special_first =
            word.bare.contains('=') || !word.is_quoted && RESERVED.split(' ').any(|reserved| reserved == word.text);
        let in_braces = word.bare.split_once('{').and_then(|(_, rest)| rest.rsplit_once('}'));
        if self.words.is_empty() && is_special_first
            || in_braces.is_some_and(|(inside, _)| inside.contains(',') || inside.contains(".."))
        {
            return None;
        }
        if !is_stream && (word.is_quoted || !word.text.is_empty()) {
            self.words.push(word.text);
        }
        Some(())
    }

    fn word(&mut self) -> Option<Word> {
        let mut word = Word::default();
        while let Some(letter) = self.letters.next_if(|letter| !" \t\n;&|<>".contains(*letter)) {
            match letter {
                '$' | '`' | '(' | ')' | '\0' => return None,
                // Shells differ on where a comment may start.
                '#' if self.rules >= Rules::V3 => return None,
                '\\' if self.rules >= Rules::V3 && self.takes('#') => return None,
                '\\' if self.takes('\n') => {}
                '\\' => {
                    word.text.push(self.letters.next()?);
                    word.is_quoted = true;
                }
                '\'' | '"' => {
                    self.quotation(letter, &mut word.text)?;
                    word.is_quoted = true;
                }
                _ => {
                    word.text.push(letter);
                    word.bare.push(letter);
                }
            }
        }
        Some(word)
    }

    fn quotation(&mut self, mark: char, text: &mut String) -> Option<()> {
        loop {
            match self.letters.next()? {
                letter if letter == mark => return Some(()),
                letter if mark == '\'' => text.push(letter),
                // At the end of a pattern, a dollar sign names nothing.
                '$' if matches!(self.letters.peek(), Some('"' | ' ')) => text.push('$'),
                '$' | '`' => return None,
                '\\' if self.takes('\n') => {}
                '\\' => text.push(self.letters.next_if(|letter| "$`\"\\".contains(*letter)).unwrap_or('\\')),
                letter => text.push(letter),
            }
        }
    }

    /// Only to `/dev/null`, or to another stream.
    fn redirection(&mut self) -> Option<()> {
        let is_append = self.letters.next()? == '>' && self.takes('>');
        let is_to_stream = !is_append && self.takes('&');
        while self.takes(' ') || self.takes('\t') {}
        let to = self.word()?.text;
        self.needs_command |= self.words.is_empty();
        (to == "/dev/null" || is_to_stream && matches!(to.as_bytes(), [b'0'..=b'9'])).then_some(())
    }

    fn end_command(&mut self) -> Option<()> {
        let words = mem::take(&mut self.words);
        self.needs_command &= words.is_empty();
        match &words[..] {
            [] => {}
            [shell, flag, rest @ ..] if is_shell(shell) && (flag == "-c" || flag == "-lc") => {
                // A script that starts with a dash is another option.
                let [script] = rest else { return None };
                self.commands.extend(commands(script, self.rules).filter(|_| !script.starts_with(['-', '+']))?);
            }
            _ => self.commands.push(words),
        }
        Some(())
    }
}

fn is_shell(program: &str) -> bool {
    matches!(
        program.strip_prefix("/usr/bin/").or(program.strip_prefix("/bin/")).unwrap_or(program),
        "sh" | "bash" | "zsh"
    )
}
