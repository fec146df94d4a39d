//! Lays out a request and its job.

use broker_engine::{Decision, Record};

use super::{Drawing, Mark, Type};
use crate::{
    bar::{Answer, Bar},
    cast::NaiveLane,
    group::Group,
    headline::Headline,
    icon::{Icon, Ink, Shape},
    message::Message,
    picture::{Picture, Proposal},
    request::level_words,
};

/// The height at which the proposal travels.
const LANE: f32 = 250.0;
const AGENT: f32 = 96.0;
const BROKER: f32 = 196.0;
const GROUP_WIDTH: f32 = 136.0;
const BROKER_END: f32 = BROKER + 32.0 + 6.0 * GROUP_WIDTH;
const WORKER: f32 = 1124.0;
const TARGET: f32 = 1240.0;

impl Drawing {
    /// The picture is one of this record.
    pub fn of_job(picture: &Picture, record: &Record) -> Self {
        let mut drawing = Self { description: picture.in_words().to_string(), ..Self::default() };
        drawing.broker(picture);
        drawing.agent(picture);
        let mut y = drawing.execution(picture).max(336.0);
        if let Some(naive) = &picture.naive {
            y = drawing.naive_agent(naive, y + 12.0);
        }
        drawing.words("4 Evidence", [Self::MARGIN, y + 8.0], 140.0, Type::STRONG);
        y = drawing.words(&picture.milestones.join("  →  "), [BROKER, y + 8.0], 1100.0, Type::PLAIN) + 14.0;
        match (&picture.event, Headline::of(record)) {
            _ if picture.level.is_none() && picture.event.is_none() => {
                drawing.close(y, ("What will the broker say?", Ink::Light), &[])
            }
            (None, Some(Headline { mood, word, meaning })) => {
                let lines: Vec<_> = std::iter::once(meaning).chain(reasons(record)).collect();
                drawing.close(y, (&word, mood.ink()), &lines)
            }
            (event, _) => {
                drawing.close(y, ("On the way", Ink::Light), &Vec::from_iter(event.as_ref().map(ToString::to_string)))
            }
        }
    }

    fn agent(&mut self, picture: &Picture) {
        self.words("1 Proposal", [AGENT, 22.0], 160.0, Type::STRONG.centred());
        // Seven lines fit above the agent.
        let wish = broker_engine::shortened(&picture.wish.to_string(), 72);
        let say = |drawing: &mut Self, top| {
            drawing.words(&wish, [AGENT, top], 148.0, Type::STRONG.centred().inked(Ink::Night))
        };
        let height = say(&mut Self::default(), 0.0);
        self.panel([14.0, 186.0 - height, 164.0, height + 16.0], Ink::Light);
        self.marks.push(Mark::Shapes {
            x: AGENT,
            y: 201.0,
            scale: 1.0,
            shapes: vec![Shape::filled(Ink::Light, "M-9 0h18l-9 9z")],
        });
        say(self, 194.0 - height);
        self.icon(Icon::Agent, [AGENT, LANE], 72.0);
        self.words("AI agent", [AGENT, LANE + 46.0], 160.0, Type::PLAIN.centred());
        if picture.has_planted_text {
            self.icon(Icon::PlantedText, [AGENT - 52.0, LANE + 10.0], 36.0);
        }
    }

    fn broker(&mut self, picture: &Picture) {
        self.panel([BROKER, 12.0, BROKER_END - BROKER, 316.0], Ink::Panel);
        self.words("2 Policy: the broker", [BROKER + 16.0, 22.0], 300.0, Type::STRONG);
        let key = Answer::TOLD.map(|answer| format!("{} {}", answer.mark(), answer.words())).join(" · ");
        self.words(&key, [BROKER_END - 390.0, 22.0], 400.0, Type::PLAIN);
        let level = picture.level.map(|level| format!(" Level: {}.", level_words(level))).unwrap_or_default();
        self.words(&format!("{}{level}", picture.look_up), [BROKER + 16.0, 46.0], 820.0, Type::PLAIN);
        let mut end = if picture.proposal == Proposal::Through { BROKER_END - 24.0 } else { BROKER - 24.0 };
        let mut bars = Vec::new();
        for (column, group) in Group::ALL.iter().enumerate() {
            let left = BROKER + 30.0 + column as f32 * GROUP_WIDTH;
            self.words(group.question(), [left, 88.0], GROUP_WIDTH, Type::STRONG);
            for (row, bar) in group.gates().filter_map(|gate| picture.bar(gate)).enumerate() {
                let x = left + row as f32 * 12.0;
                if picture.proposal == Proposal::StoppedAt(bar.gate) {
                    end = x - 20.0;
                }
                bars.push((bar, [x, 114.0 + row as f32 * 30.0], left + GROUP_WIDTH - 6.0 - x));
            }
        }
        self.line([AGENT, LANE], end - AGENT, Ink::Agent);
        bars.into_iter().for_each(|(bar, corner, width)| self.gate(bar, corner, width));
        self.icon(Icon::Envelope, [end, LANE], 34.0);
        self.words(&picture.flag, [(BROKER + BROKER_END) / 2.0, LANE + 46.0], 800.0, Type::STRONG.centred());
    }

    fn gate(&mut self, bar: Bar, [x, y]: [f32; 2], width: f32) {
        let answer = bar.answer();
        let ink = if bar.is_on { answer.ink() } else { Ink::Plate };
        self.panel([x + 3.0, y + 12.0, 2.0, 196.0 - y], ink);
        self.panel([x, 206.0, 8.0, if bar.is_down() { 78.0 } else { 18.0 }], ink);
        self.panel([x, y, width, 26.0], if bar.is_down() { ink } else { Ink::Plate });
        let words = Type { size: 12.0, ..Type::PLAIN.inked(if bar.is_down() { Ink::Night } else { Ink::Light }) };
        self.words(&format!("{} {}", answer.mark(), bar.gate.label()), [x + 5.0, y + 4.0], 200.0, words);
        if !bar.is_on {
            self.panel([x + 3.0, y + 12.0, width - 6.0, 2.0], Ink::Light);
        }
    }

    /// Returns its foot.
    fn execution(&mut self, picture: &Picture) -> f32 {
        let middle = (BROKER_END + Self::WIDTH) / 2.0;
        self.words("3 Execution", [middle, 22.0], 240.0, Type::STRONG.centred());
        let neighbour = picture.neighbour.as_ref().map(|objects| format!("Neighbour: {}", objects.caption));
        let news = [
            neighbour,
            picture.verifier.map(|verifier| verifier.words.into()),
            picture.message.trouble().map(Into::into),
        ];
        news.iter().flatten().fold(60.0, |y, line| self.words(line, [middle, y], 250.0, Type::PLAIN.centred()) + 8.0);
        self.wire(picture.message, [WORKER, LANE]);
        self.icon(picture.permit_icon(), [WORKER - 50.0, LANE], 44.0);
        self.icon(Icon::Worker, [WORKER, LANE], 48.0);
        let foot = self.words("Worker", [WORKER - 24.0, LANE + 46.0], 110.0, Type::PLAIN.centred());
        let foot = self.words(picture.worker, [WORKER - 24.0, foot], 110.0, Type::STRONG.centred());
        self.objects(&picture.target, [TARGET, LANE], 80.0).max(foot)
    }

    fn wire(&mut self, message: Message, [x, y]: [f32; 2]) {
        self.line([x, y], TARGET - 44.0 - x, if message == Message::Idle { Ink::Plate } else { Ink::Agent });
        if message.trouble().is_some() {
            self.icon(Icon::Cross, [(x + TARGET - 20.0) / 2.0, y], 24.0);
        }
    }

    /// Returns its foot.
    fn naive_agent(&mut self, naive: &NaiveLane, top: f32) -> f32 {
        let y = top + 36.0;
        self.wire(naive.message, [AGENT, y]);
        self.icon(Icon::Agent, [AGENT, y], 48.0);
        self.words(&format!("With no broker: {}", naive.words), [BROKER, y + 14.0], 900.0, Type::STRONG);
        self.objects(&naive.target, [TARGET, y], 48.0)
    }
}

fn reasons(record: &Record) -> Vec<String> {
    let harms = record.run().into_iter().flat_map(|run| &run.harm).map(|harm| harm.summary.to_string());
    let blockers = record.decision().into_iter().flat_map(Decision::blockers);
    let weakening = record.decision().and_then(Decision::weakening).map(|sentence| sentence.to_string());
    blockers.map(|result| format!("{}: {}", result.gate.label(), result.gist())).chain(harms).chain(weakening).collect()
}
