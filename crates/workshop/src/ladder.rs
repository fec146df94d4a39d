//! Where a tool's English words put it among the levels. It is only ever a guess, so it errs upwards.

use broker_engine::Sentence;

use crate::{
    hidden::say,
    scope::kind::TargetKind,
    tool::Tool,
    words::{has, is_in, words},
};

/// What makes a tool L3, each with the words that suggest it.
const HIGH_IMPACT: [(&str, &str); 6] = [
    (
        "delete for good",
        "decommission del delete deprovision destroy discard drop empty erase expunge kill prune \
        purge remove rm rmdir shred terminate trash truncate unlink wipe",
    ),
    (
        "run commands or code",
        "bash cmd command eval evaluate exec execute interpreter kubectl powershell python repl run \
        script sh shell spawn ssh terminal",
    ),
    (
        "reset or make a credential",
        "apikey certificate credential credentials fa key keys mfa otp passphrase passwd password \
        passwords pin secret secrets token tokens",
    ),
    (
        "change rights",
        "access acl admin chmod chown collaborator grant iam impersonate owner ownership permission \
        permissions policy privilege privileges revoke rights role roles sudo",
    ),
    (
        "move money",
        "buy charge deposit funds money pay payment payments payout purchase refund sell trade transaction transfer wire \
        withdraw",
    ),
    ("export a whole store", "backup dump export"),
];
const CHANGES: &str = "accept ack acknowledge activate add append apply approve assign attach ban block cancel \
        change clean clear click close complete confirm copy create deactivate decrement delete deploy destroy \
        detach disable discard dismiss drop edit empty enable erase eval evaluate exec execute flush follow \
        forward grant import increment insert install invite join kill leave lock mark migrate modify move notify \
        overwrite patch pay prune publish purge put reboot rebuild refresh regenerate reindex reject remove rename \
        renew reopen reorder repair replace reply reset resolve restart restore revert revoke rotate save send set \
        share shutdown sort start stop submit subscribe suspend sync terminate toggle trigger truncate uninstall \
        unlock unsubscribe upgrade upload upsert wipe write";
/// These name a change, unless a word for reading comes first, as in `get_commit`.
const CHANGES_OR_THINGS: &str = "archive checkout commit merge post push refund run transfer update";
pub(crate) const READS: &str =
    "browse count describe fetch find get glob grep inspect list look lookup ls read retrieve search show view";
/// Each names a thing too, as in `price_list`.
const READS_OR_THINGS: &str = "count list search view";
/// After one of these, a name has a second verb.
const JOINS: &str = "and or then";
const PROGRAMS: &str = "argv cmd cmdline command commandline commands expression function javascript js program \
        script shell statement";
/// In `script_id`, the argument only says which script.
const REFERENCES: &str = "date id ids name names number type";
const LANGUAGES_THAT_WRITE: &str = "cypher graphql sparql sql";
const LANGUAGES_THAT_READ: &str = "jql kql promql soql";

impl Tool {
    /// Its name without its server's.
    fn own_name(&self) -> &str {
        let without_server = self.name.strip_prefix("mcp__").and_then(|rest| rest.split_once("__"));
        without_server.map_or(&self.name, |(_, own)| own)
    }

    /// Why it looks like an L3 tool, if it does.
    pub(crate) fn sign_of_high_impact(&self) -> Option<Sentence> {
        if let Some(argument) = self.argument_for_code() {
            return Some(say("Its argument `{0}` takes a command or code.", &[argument]));
        }
        let name = words(self.own_name());
        let mut clauses = name.split(|word| is_in(JOINS, word)).filter(|clause| reading_verb(clause).is_none());
        let kind_of = |word: &String| {
            let (deed, _) = HIGH_IMPACT.iter().find(|(_, list)| is_in(list, word))?;
            Some(say("Its name says `{0}`, so it may {1}.", &[word, deed]))
        };
        clauses.find_map(|clause| clause.iter().find_map(kind_of))
    }

    /// Its name's verb, if that is a plain read and none of its other words suggests a change.
    pub(crate) fn word_for_plain_read(&self) -> Option<String> {
        let name = words(self.own_name());
        let is_plain = self.word_for_change().is_none()
            && name.split(|word| is_in(JOINS, word)).all(|clause| reading_verb(clause).is_some());
        reading_verb(&name).filter(|_| is_plain).cloned()
    }

    pub(crate) fn word_for_change(&self) -> Option<String> {
        let mut is_reading = false;
        words(self.own_name()).into_iter().find(|word| {
            is_reading = is_in(READS, word) || (is_reading && !is_in(JOINS, word));
            is_in(CHANGES, word) || (!is_reading && is_in(CHANGES_OR_THINGS, word))
        })
    }

    fn argument_for_code(&self) -> Option<&str> {
        let commands = self.targets.iter().filter(|rule| rule.kind == TargetKind::Command);
        let names = self.arguments.iter().map(|argument| argument.name.as_str());
        let mut all = names.filter(|name| self.takes_code(name)).chain(commands.flat_map(|rule| rule.arguments()));
        all.next()
    }

    fn takes_code(&self, argument: &str) -> bool {
        let name = words(argument);
        match name.join(" ").as_str() {
            // In `country_code`, the word means something else.
            "code" | "source code" | "python code" | "code snippet" | "code to run" => true,
            "query" | "q" => {
                has(&self.name, "database db")
                    || has(&self.name, LANGUAGES_THAT_WRITE)
                    || has(&self.description, LANGUAGES_THAT_WRITE)
            }
            _ if name.last().is_some_and(|last| is_in(REFERENCES, last)) => false,
            _ => has(argument, PROGRAMS) || has(argument, LANGUAGES_THAT_WRITE),
        }
    }

    /// A command, code, or a query that is more than a search box.
    pub(crate) fn takes_a_program(&self, argument: &str) -> bool {
        let is_a_query = matches!(argument, "query" | "q")
            && (has(&self.name, "query")
                || has(&self.name, LANGUAGES_THAT_READ)
                || has(&self.description, LANGUAGES_THAT_READ));
        is_a_query || has(argument, LANGUAGES_THAT_READ) || self.takes_code(argument)
    }

    pub(crate) fn runs_a_program(&self) -> bool {
        self.arguments.iter().any(|argument| self.takes_a_program(&argument.name))
    }
}

/// The verb comes first, or after a server's name, as in `slack_list_channels`.
fn reading_verb(name: &[String]) -> Option<&String> {
    let may_be_a_verb = |word: &str| {
        is_in(CHANGES, word) || is_in(CHANGES_OR_THINGS, word) || HIGH_IMPACT.iter().any(|(_, list)| is_in(list, word))
    };
    match name {
        [verb, ..] if is_in(READS, verb) => Some(verb),
        [_, thing, rest @ ..]
            if is_in(READS_OR_THINGS, thing) && rest.last().is_none_or(|last| !last.ends_with('s')) =>
        {
            None
        }
        [server, verb, ..] if is_in(READS, verb) && !may_be_a_verb(server) => Some(verb),
        _ => None,
    }
}
