//! A browser tab with no browser: the session and the features' state, wired together as the page wires them.

use engine::data::{ParseError, at_once};
use engine::run::Answer;
use engine::scenario::Side;
use replan::features::authoring::{Authoring, LessonRef, Preview};
use replan::features::lessons::learner::{LessonFile, LessonState, Lessons};
use replan::features::lessons::{Course, HandIn};
use replan::features::logs::{Log, OpenLog, log_in};
use replan::features::world_editor::ToolImport;
use replan::playground::session::{Command, Edit, Notice, OpenedFile, ScenarioEdit, Session};
use replan::storage::StorageBackend;
use replan::widgets::typed::EditError;
use std::ops::Deref;

pub struct Tab {
    pub session: Session,
    pub lessons: Lessons,
    pub authoring: Authoring,
    pub log: Option<OpenLog>,
    tools: ToolImport,
}

impl Deref for Tab {
    type Target = Session;

    fn deref(&self) -> &Session {
        &self.session
    }
}

impl Tab {
    pub fn new(storage: impl StorageBackend + 'static, fragment: &str) -> Self {
        Self::of(Session::new(storage, fragment))
    }

    pub fn of(mut session: Session) -> Self {
        let (lessons, authoring) = (Lessons::new(&mut session), Authoring::new(&session));
        let mut tab = Self {
            session,
            lessons,
            authoring,
            log: None,
            tools: ToolImport::default(),
        };
        tab.update(|_| ());
        tab
    }

    pub fn update<R>(&mut self, change: impl FnOnce(&mut Session) -> R) -> R {
        self.teach(|_, _, session| change(session))
    }

    pub fn learn<R>(&mut self, change: impl FnOnce(&mut Lessons, &mut Session) -> R) -> R {
        self.teach(|_, lessons, session| change(lessons, session))
    }

    pub fn teach<R>(
        &mut self,
        change: impl FnOnce(&mut Authoring, &mut Lessons, &mut Session) -> R,
    ) -> R {
        let result = change(&mut self.authoring, &mut self.lessons, &mut self.session);
        self.lessons.follow(&mut self.session);
        self.authoring.follow(&mut self.session);
        self.session.report_unreadable();
        self.session.give_up_request();
        result
    }

    #[track_caller]
    pub fn send(&mut self, command: Command) {
        self.update(|session| session.apply(command)).unwrap();
    }

    pub fn try_edit(&mut self, edit: impl ScenarioEdit) -> Result<(), EditError> {
        self.update(|session| session.edit(edit, None))
    }

    #[track_caller]
    pub fn edit(&mut self, edit: impl ScenarioEdit) {
        self.try_edit(edit).unwrap();
    }

    pub fn write_plan(&mut self, plan: &str) {
        self.edit(Edit::SetPlan(plan.into()));
    }

    #[track_caller]
    pub fn answer(&mut self, side: Side, answer: Answer, text: &str) {
        let question = self.comparison().lanes[side]
            .trace
            .question()
            .expect("the lane is not waiting");
        self.send(Command::Answer(side, question.answer(answer, text)));
    }

    pub fn open(&mut self, text: &str) {
        self.open_named("file", text);
    }

    /// Offers the file to the features in the page's order.
    pub fn open_named(&mut self, name: &str, text: &str) {
        let file = OpenedFile::new(name, text.into());
        self.session.notice = None;
        let opened = match (LessonFile::read(&file), at_once(|pace| log_in(&file, pace))) {
            (Some(Ok(LessonFile::Course(course))), _) if course.is_authors_copy => {
                let kept = self.teach(|authoring, _, session| {
                    authoring.drafts.open(&mut session.storage, course)
                });
                kept.map_err(ParseError::new)
            }
            (Some(read), _) => read
                .and_then(|read| self.learn(|lessons, session| lessons.open_file(session, read))),
            (_, Some(read)) => {
                read.map(|log: Log| self.log = Some(OpenLog::new(name, log, self.log.take())))
            }
            _ => self
                .tools
                .open(&mut self.session, &file)
                .unwrap_or_else(|| self.update(|session| session.open_scenario_or_plan(&file))),
        };
        if let Err(error) = opened {
            self.session.notice = Some(Notice::bad_file(name, &error));
        }
    }

    pub fn lesson(&self) -> Option<LessonState> {
        self.lessons.state()
    }

    pub fn open_lesson(&mut self, name: &str) {
        self.learn(|lessons, session| lessons.open_lesson(session, name));
    }

    pub fn predict(&mut self, choice: usize) {
        self.learn(|lessons, session| lessons.predict(session, choice));
    }

    pub fn enter_world(&mut self, world: usize) {
        self.learn(|lessons, session| lessons.enter_world(session, world));
    }

    pub fn check(&mut self) {
        self.learn(Lessons::check);
    }

    pub fn load_courses(&mut self) {
        self.teach(|authoring, lessons, session| {
            lessons.load_courses(session);
            authoring.drafts.load(&mut session.storage);
        });
    }

    pub fn preview(&mut self, target: LessonRef, preview: Preview) {
        self.teach(|authoring, lessons, session| {
            authoring.start_preview(lessons, session, target, preview)
        });
    }

    pub fn keep_solution(&mut self) {
        self.teach(|authoring, lessons, session| authoring.keep_solution(lessons, session));
    }

    pub fn hand_in(&self, course: &Course, now_ms: u64) -> HandIn {
        self.lessons.hand_in(&self.storage, course, now_ms)
    }
}
