//! Makes the requests that the page would make.

use crate::Options;
use replan::model::{Endpoint, Prompt, Protocol, ProviderError};
use ureq::Agent;

pub struct Client {
    endpoint: Endpoint,
    agent: Agent,
}

impl Client {
    pub fn new(options: &Options) -> Self {
        let mut endpoint = Endpoint::default();
        endpoint.set_protocol(Protocol::OpenAi);
        endpoint.set_address(options.address.clone());
        endpoint.model.clone_from(&options.model);
        endpoint.most_tokens = options
            .tokens
            .map(|most| most.to_string())
            .unwrap_or_default();
        let config = Agent::config_builder()
            .http_status_as_error(false)
            .max_redirects(0);
        Self {
            endpoint,
            agent: config.build().into(),
        }
    }

    /// The outer error is the connection's, and ends the evaluation. The inner one counts against the model.
    pub fn ask(&self, prompt: &Prompt) -> Result<Result<String, ProviderError>, String> {
        let request = self.endpoint.request(prompt)?;
        let mut builder = self.agent.post(&request.url);
        for (name, value) in &request.headers {
            builder = builder.header(*name, value);
        }
        let failed = |error: ureq::Error| format!("{}: {error}", request.url);
        let mut response = builder.send(&request.body).map_err(failed)?;
        let body = response.body_mut().read_to_string().map_err(failed)?;
        match self.endpoint.read(response.status().as_u16(), &body) {
            Ok(turn) => Ok(Ok(turn.written())),
            Err(error) if response.status().is_success() => Ok(Err(error)),
            Err(error) => Err(error.advice()),
        }
    }
}
