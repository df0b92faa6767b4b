//! Putting a talk together.

use crate::browser::{address, files};
use crate::features::talks::{CLASS, MOST_SCENES, Presenter, Scene, Talk, address_of};
use crate::playground::context::{Store, use_panels, use_store};
use crate::playground::session::{Command, Document, SAFE_LINK_LENGTH, Session};
use crate::widgets::{
    Button, ButtonLook, Caution, CheckBox, Copyable, ForIndex, Glyph, IconButton, TextInput,
};
use engine::data::to_pretty_json;
use leptos::prelude::*;

/// The saved talk, which every change writes through to the browser's storage.
#[derive(Clone, Copy)]
struct Draft {
    store: Store,
    talk: RwSignal<Talk>,
}

impl Draft {
    fn change(self, change: impl FnOnce(&mut Vec<Scene>)) {
        self.talk.set(
            self.store
                .update(|session| Talk::change_saved(&mut session.storage, change)),
        );
    }

    /// Another tab may have removed it.
    fn change_scene(self, position: usize, change: impl FnOnce(&mut Vec<Scene>)) {
        self.change(|scenes| {
            if position < scenes.len() {
                change(scenes);
            }
        });
    }
}

#[component]
pub fn SceneList(presenter: RwSignal<Presenter>) -> impl IntoView {
    let (store, panels) = (use_store(), use_panels());
    let saved = move || store.update(|session| Talk::saved(&mut session.storage));
    let draft = Draft {
        store,
        talk: RwSignal::new(saved()),
    };
    let syncs = store.select(Session::syncs);
    Effect::watch(
        move || syncs.get(),
        move |_, _, _| draft.talk.set(saved()),
        false,
    );
    let scenes =
        Memo::new(move |_| Vec::from_iter(draft.talk.get().scenes.into_iter().enumerate()));
    let link =
        Memo::new(move |_| format!("{}#{}", address::page(), address_of(&draft.talk.read())));
    let has_room_for = move |more: usize| scenes.read().len() + more <= MOST_SCENES;
    let shows_code = Memo::new(move |_| {
        store
            .comparison
            .read()
            .shown()
            .any(|lane| lane.trace.program.is_some())
    });
    let add = move || {
        let work = Document {
            activity: None,
            ..store.peek(Session::snapshot)
        };
        draft.change(|scenes| {
            scenes.push(Scene {
                work,
                note: Default::default(),
                still: false,
            })
        });
    };
    let give = move |address: String| {
        panels.close_dialog();
        store.send(Command::Follow(address));
    };
    view! {
        <p>
            "A scene is a scenario with its settings, at one moment. In a talk, a clicker steps through each scene and then on to the next."
        </p>
        <ol class="stack scenes">
            <ForIndex each=scenes children=move |scene| view! { <SceneRow draft scene /> } />
        </ol>
        <Show when=move || shows_code.get()>
            <p class="hint">
                "A run of Python code is on the screen, and a scene cannot hold one."
            </p>
        </Show>
        <div class="buttons">
            <Button disabled=move || !has_room_for(1) || shows_code.get() on_press=add>
                "Add what is on the screen"
            </Button>
            <Show when=move || presenter.read().scene.is_some()>
                <Button
                    disabled=move || !has_room_for(presenter.read().talk.scenes.len())
                    on_press=move || {
                        let given = presenter.get().talk.scenes;
                        draft.change(|scenes| scenes.extend(given))
                    }
                >
                    "Add all scenes of this talk"
                </Button>
            </Show>
            <Button
                look=ButtonLook::Primary
                disabled=move || scenes.read().is_empty()
                on_press=move || give(address_of(&draft.talk.get()))
            >
                "Give the talk"
            </Button>
        </div>
        <Show when=move || !has_room_for(1)>
            <p class="hint">{format!("A talk has at most {MOST_SCENES} scenes.")}</p>
        </Show>
        <Show when=move || !scenes.read().is_empty()>
            <h3>"Share it"</h3>
            <Copyable name="Link" text=link look=ButtonLook::Plain />
            <div class="buttons">
                <Button
                    small=true
                    on_press=move || files::download(
                        "talk.json",
                        &to_pretty_json(&draft.talk.get()),
                    )
                >
                    "Save it as a file"
                </Button>
                <Show when=move || { link.read().len() > SAFE_LINK_LENGTH }>
                    <Caution>
                        "Chat tools may cut a link as long as this one. A file is safer."
                    </Caution>
                </Show>
            </div>
        </Show>
        <hr />
        <p>
            "Or give a ready talk: "
            <Button look=ButtonLook::Link on_press=move || give(CLASS.into())>
                "A 50-minute class"
            </Button>
        </p>
    }
}

#[component]
fn SceneRow(draft: Draft, scene: Memo<(usize, Scene)>) -> impl IntoView {
    let at = scene.read_untracked().0;
    let named = move |what: &str| format!("{what} scene {}", at + 1);
    let start = move || match scene.read().1.work.moment.call {
        0 => "from the start".into(),
        call => format!("from call {call}"),
    };
    view! {
        <li>
            <div class="inline">
                <p class="grow">
                    <b>{move || scene.read().1.work.title().to_owned()}</b>
                    " "
                    <span class="muted">{start}</span>
                </p>
                <CheckBox
                    label="Only that moment"
                    checked=move || scene.read().1.still
                    on_change=move |still: bool| {
                        draft.change_scene(at, |scenes| scenes[at].still = still)
                    }
                />
                <IconButton
                    glyph=Glyph::Up
                    name=named("Move up")
                    disabled=at == 0
                    on_press=move || draft.change_scene(at, |scenes| scenes.swap(at - 1, at))
                />
                <IconButton
                    glyph=Glyph::Cross
                    name=named("Remove")
                    once=true
                    on_press=move || draft.change_scene(at, |scenes| _ = scenes.remove(at))
                />
            </div>
            <TextInput
                name=named("Note for")
                placeholder="A question or a note for the room".to_owned()
                value=move || scene.read().1.note.to_string()
                on_input=move |note: String| {
                    draft.change_scene(at, |scenes| scenes[at].note = note.into())
                }
            />
        </li>
    }
}
