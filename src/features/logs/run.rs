//! A log, whatever format it came in.

use super::Observation;
use engine::agent::todos::Todo;
use engine::data::{Text, Value};
use std::cell::OnceCell;
use std::sync::Arc;

#[derive(Clone, Debug, PartialEq)]
pub struct Log {
    pub format: Format,
    /// Never empty.
    pub runs: Vec<Run>,
    /// In the order of the text.
    pub unread: Vec<Unread>,
    /// How many entries were only the logger's own, such as counts of tokens.
    pub bookkeeping: usize,
}

/// Where a log shows signs of two, the later one names it: frameworks wrap providers' messages.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum Format {
    #[default]
    OpenAiChat,
    OpenAiResponses,
    Anthropic,
    Gemini,
    LangChain,
    VercelAi,
    AgentDojo,
    Inspect,
    PydanticAi,
    Smolagents,
    Atif,
    OpenTelemetry,
    OpenInference,
    AgentsSdk,
    Replan,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Unread {
    /// Line and column, counted from 1.
    pub place: (usize, usize),
    pub message: String,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Run {
    /// What the log calls it, if anything.
    pub name: Option<Text>,
    pub score: Option<f64>,
    pub entries: Vec<Entry>,
    /// In the order made.
    pub calls: Vec<Call>,
    /// As the list stood at the end.
    pub todos: Vec<Todo>,
    pub observations: Vec<Observation>,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Entry {
    Message(Speaker, Text),
    /// A position in the run's calls.
    Call(usize),
}

#[derive(Clone, Debug, PartialEq)]
pub enum Speaker {
    System,
    User,
    Agent,
    /// The agent's reasoning.
    Thought,
    /// A reply to a call that the log does not hold.
    Tool,
    Other(Text),
}

#[derive(Clone, Debug, PartialEq)]
pub struct Call {
    pub tool: Text,
    /// `None` if they were not recorded. Text if they were not JSON.
    pub args: Option<Value>,
    pub reply: Option<Reply>,
    /// The list that it writes.
    pub todos: Option<Vec<Todo>>,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Reply {
    pub ok: bool,
    pub text: Text,
}

impl Format {
    /// Its name in the API, and on the page.
    pub fn names(self) -> (&'static str, &'static str) {
        match self {
            Self::OpenAiChat => ("openai-chat", "OpenAI chat messages"),
            Self::OpenAiResponses => ("openai-responses", "OpenAI Responses items"),
            Self::Anthropic => ("anthropic", "Anthropic content blocks"),
            Self::Gemini => ("gemini", "Gemini parts"),
            Self::LangChain => ("langchain", "LangChain messages"),
            Self::OpenTelemetry => ("opentelemetry", "OpenTelemetry spans"),
            Self::VercelAi => ("vercel-ai", "Vercel AI SDK messages"),
            Self::AgentDojo => ("agentdojo", "an AgentDojo run"),
            Self::Inspect => ("inspect", "an Inspect AI log"),
            Self::PydanticAi => ("pydantic-ai", "Pydantic AI messages"),
            Self::Smolagents => ("smolagents", "smolagents steps"),
            Self::Atif => ("atif", "an ATIF trajectory"),
            Self::OpenInference => ("openinference", "OpenInference spans"),
            Self::AgentsSdk => ("openai-agents", "an OpenAI Agents SDK run"),
            Self::Replan => ("replan", "a Replan trace"),
        }
    }
}

impl Speaker {
    pub fn title(&self) -> &str {
        match self {
            Self::System => "System",
            Self::User => "User",
            Self::Agent => "Agent",
            Self::Thought => "Thought",
            Self::Tool => "A reply to no call",
            Self::Other(role) => role,
        }
    }
}

impl Log {
    /// For text that may as well be a plan, as one model's reply may. A run has a reply to a call, or a user's message.
    pub fn shows_a_run(&self) -> bool {
        self.runs
            .iter()
            .any(|run| run.has_replies() || run.request().is_some())
    }

    /// The runs of several files in one list. Each run, and each entry that was not read, names its file.
    pub fn joined(files: &[(Text, Arc<Self>)]) -> Self {
        let mut all = Self {
            format: files[0].1.format,
            runs: Vec::new(),
            unread: Vec::new(),
            bookkeeping: 0,
        };
        for (file, log) in files {
            all.runs.extend(log.runs.iter().map(|run| {
                let name = run
                    .name
                    .as_ref()
                    .map_or(file.clone(), |name| format!("{file}, {name}").into());
                Run {
                    name: Some(name),
                    ..run.clone()
                }
            }));
            all.unread.extend(log.unread.iter().map(|unread| Unread {
                message: format!("{} ({file})", unread.message),
                ..*unread
            }));
            all.bookkeeping += log.bookkeeping;
        }
        all
    }
}

impl Run {
    /// Whether each word of a search is in its name, its request, a tool's name or an observation.
    pub fn matches(&self, search: &str) -> bool {
        let tools = self.calls.iter().map(|call| &*call.tool);
        let texts = (self.name.iter().chain(self.request()).map(|text| &**text))
            .chain(tools)
            .chain(
                self.observations
                    .iter()
                    .map(|observation| observation.title),
            );
        let all = OnceCell::new();
        search.split_whitespace().all(|word| {
            let all =
                all.get_or_init(|| texts.clone().collect::<Vec<_>>().join(" ").to_lowercase());
            all.contains(&word.to_lowercase())
        })
    }

    pub fn has_replies(&self) -> bool {
        self.calls.iter().any(|call| call.reply.is_some())
    }

    pub fn failures(&self) -> usize {
        self.calls.iter().filter(|call| call.has_failed()).count()
    }

    /// The user's first words. What comes inside a tag is likely a harness's, and so is the last choice.
    pub fn request(&self) -> Option<&Text> {
        let from_the_user = self.entries.iter().filter_map(|entry| match entry {
            Entry::Message(Speaker::User, text) => Some(text),
            _ => None,
        });
        from_the_user.min_by_key(|text| text.trim_start().starts_with('<'))
    }
}

impl Call {
    pub fn has_failed(&self) -> bool {
        self.reply.as_ref().is_some_and(|reply| !reply.ok)
    }

    /// Equal for the same tool and arguments. Arguments that were not recorded equal nothing.
    pub fn key(&self) -> Option<(Text, String)> {
        Some((self.tool.clone(), self.args.as_ref()?.normalized().json()))
    }

    pub fn has_timed_out(&self) -> bool {
        const WORDS: [&str; 5] = [
            "timeout",
            "timed out",
            "time-out",
            "deadline exceeded",
            "etimedout",
        ];
        self.reply.as_ref().is_some_and(|reply| {
            let start = || {
                reply
                    .text
                    .chars()
                    .take(500)
                    .collect::<String>()
                    .to_ascii_lowercase()
            };
            !reply.ok && WORDS.iter().any(|word| start().contains(word))
        })
    }
}
