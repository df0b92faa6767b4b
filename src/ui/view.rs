//! The one type of view. Leptos compiles code for every shape of `view!`, which cost a tenth of the download.

use gloo::events::{EventListener, EventListenerOptions};
use leptos::prelude::{RenderEffect, document};
use leptos::reactive::graph::{Subscriber, ToAnySubscriber};
use leptos::tachys::view::{Mountable, Render};
use wasm_bindgen::{JsCast, JsValue};
use web_sys::{Element, Event, Node};

type Draw = Box<dyn FnMut() -> View + Send>;
type Attribute = (&'static str, String);
type Compute = Box<dyn Fn() -> String>;
type Handle = Box<dyn FnMut(&Event)>;

const TEXT: &str = "#text";

/// A pointer, so that the lists of views all over the page are cheap to build.
pub struct View(Box<Description>);

#[derive(Default)]
struct Description {
    tag: &'static str,
    key: String,
    text: String,
    attributes: Vec<Attribute>,
    properties: Vec<(&'static str, JsValue)>,
    computed: Vec<(&'static str, Compute)>,
    handlers: Vec<(&'static str, Handle)>,
    children: Vec<View>,
    draw: Option<Draw>,
}

pub fn tag(tag: &'static str, children: Vec<View>) -> View {
    View(Box::new(Description {
        tag,
        children,
        ..Description::default()
    }))
}

pub fn text(content: impl AsRef<str>) -> View {
    fn build(content: &str) -> View {
        let mut view = tag(TEXT, Vec::new());
        view.0.text = content.into();
        view
    }
    build(content.as_ref())
}

pub fn nothing() -> View {
    text("")
}

/// A view that is drawn again, in place, whenever a signal that it reads changes.
pub fn live(draw: impl FnMut() -> View + Send + 'static) -> View {
    let mut view = nothing();
    view.0.draw = Some(Box::new(draw));
    view
}

impl View {
    /// An empty value sets nothing. Names are ours, and values are never parsed as markup.
    pub fn attr(mut self, name: &'static str, value: &str) -> Self {
        self.0
            .attributes
            .extend((!value.is_empty()).then(|| (name, value.into())));
        self
    }

    pub fn flag(self, name: &'static str, is_on: bool) -> Self {
        self.attr(name, if is_on { "true" } else { "" })
    }

    pub fn role(self, role: &str, name: &str) -> Self {
        self.attr("role", role).attr("aria-label", name)
    }

    /// It lights up while this step is pointed at, anywhere on the page.
    pub fn about_step(self, id: Option<crate::data::Text>) -> Self {
        self.attr("data-step", id.as_deref().unwrap_or_default())
    }

    /// An element is reused only under the same key, so that its focus and openness never pass to another item.
    pub fn keyed(mut self, key: &str) -> Self {
        self.0.key = key.into();
        self
    }

    pub fn prop(mut self, name: &'static str, value: JsValue) -> Self {
        self.0.properties.push((name, value));
        self
    }

    /// An attribute that follows signals by itself.
    pub fn computed(mut self, name: &'static str, compute: Compute) -> Self {
        self.0.computed.push((name, compute));
        self
    }

    pub fn on(mut self, event: &'static str, handle: Handle) -> Self {
        self.0.handlers.push((event, handle));
        self
    }
}

/// Leptos leaves a dropped effect on the list of each signal that it read, where they would pile up.
pub struct Following<T: 'static>(RenderEffect<T>);

impl<T> Drop for Following<T> {
    fn drop(&mut self) {
        let subscriber = self.0.to_any_subscriber();
        subscriber.clear_sources(&subscriber);
    }
}

pub enum Drawn {
    Live(Following<Drawn>),
    Node(Box<Placed>),
}

pub struct Placed {
    node: Node,
    tag: &'static str,
    key: String,
    text: String,
    attributes: Vec<Attribute>,
    effects: Vec<(&'static str, Following<()>)>,
    listeners: Vec<EventListener>,
    children: Vec<Drawn>,
}

impl Render for View {
    type State = Drawn;

    fn build(mut self) -> Drawn {
        if let Some(mut draw) = self.0.draw.take() {
            return Drawn::Live(Following(RenderEffect::new(move |drawn| match drawn {
                Some(mut drawn) => {
                    draw().rebuild(&mut drawn);
                    drawn
                }
                None => draw().build(),
            })));
        }
        let (tag, page) = (self.0.tag, document());
        let node: Node = match tag {
            TEXT => page.create_text_node("").into(),
            "svg" | "path" => page
                .create_element_ns(Some("http://www.w3.org/2000/svg"), tag)
                .expect("a tag of ours")
                .into(),
            _ => page.create_element(tag).expect("a tag of ours").into(),
        };
        let mut placed = Box::new(Placed {
            node,
            tag,
            key: std::mem::take(&mut self.0.key),
            text: String::new(),
            attributes: Vec::new(),
            effects: Vec::new(),
            listeners: Vec::new(),
            children: Vec::new(),
        });
        placed.update(*self.0);
        Drawn::Node(placed)
    }

    fn rebuild(self, state: &mut Drawn) {
        match state {
            Drawn::Node(placed)
                if placed.tag == self.0.tag
                    && placed.key == self.0.key
                    && self.0.draw.is_none() =>
            {
                placed.update(*self.0)
            }
            _ => {
                let mut old = std::mem::replace(state, self.build());
                old.insert_before_this(state);
                old.unmount();
            }
        }
    }
}

impl Placed {
    fn update(&mut self, new: Description) {
        if self.text != new.text {
            self.node.set_node_value(Some(&new.text));
            self.text = new.text;
        }
        let element: &Element = self.node.unchecked_ref();
        let gone = self
            .attributes
            .iter()
            .map(|(name, _)| *name)
            .filter(|name| new.attributes.iter().all(|(kept, _)| kept != name));
        gone.chain(self.effects.drain(..).map(|(name, _)| name))
            .for_each(|name| _ = element.remove_attribute(name));
        for (name, value) in new
            .attributes
            .iter()
            .filter(|attribute| !self.attributes.contains(attribute))
        {
            let _ = element.set_attribute(name, value);
        }
        self.attributes = new.attributes;
        for (name, compute) in new.computed {
            let element = element.clone();
            self.effects.push((
                name,
                Following(RenderEffect::new(move |_| {
                    _ = element.set_attribute(name, &compute())
                })),
            ));
        }
        self.listeners.clear();
        for (event, handle) in new.handlers {
            self.listeners.push(EventListener::new_with_options(
                element,
                event,
                EventListenerOptions::enable_prevent_default(),
                handle,
            ));
        }
        self.children
            .drain(new.children.len().min(self.children.len())..)
            .for_each(|mut child| child.unmount());
        for (position, child) in new.children.into_iter().enumerate() {
            match self.children.get_mut(position) {
                Some(drawn) => child.rebuild(drawn),
                None => {
                    self.children.push(child.build());
                    self.children[position].mount(element, None);
                }
            }
        }
        for (name, value) in new.properties {
            super::dom::set_property(element, name, &value);
        }
    }
}

impl Mountable for Drawn {
    fn unmount(&mut self) {
        match self {
            Self::Live(live) => _ = live.0.with_value_mut(Drawn::unmount),
            Self::Node(placed) => placed.node.unchecked_ref::<Element>().remove(),
        }
    }

    fn mount(&mut self, parent: &Element, marker: Option<&Node>) {
        match self {
            Self::Live(live) => _ = live.0.with_value_mut(|drawn| drawn.mount(parent, marker)),
            Self::Node(placed) => _ = parent.insert_before(&placed.node, marker),
        }
    }

    fn insert_before_this(&self, child: &mut dyn Mountable) -> bool {
        match self {
            Self::Live(live) => {
                live.0
                    .with_value_mut(|drawn| drawn.insert_before_this(child))
                    == Some(true)
            }
            Self::Node(placed) => placed
                .node
                .parent_element()
                .map(|parent| child.mount(&parent, Some(&placed.node)))
                .is_some(),
        }
    }

    fn elements(&self) -> Vec<Element> {
        Vec::new()
    }
}
