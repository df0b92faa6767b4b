//! Puts a model through scenarios several times, with the prompts, readers and judge that the page uses.

mod client;
mod report;
mod trial;

use clap::Parser;
use client::Client;
use replan::scenario::{self, Scenario};
use std::error::Error;
use std::path::PathBuf;
use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::{fs, thread};
use trial::{Role, Trial};

#[derive(Parser)]
#[command(name = "scripts/evaluate")]
struct Options {
    /// The model's name at its server
    model: String,
    /// Built-in scenarios, or scenario files
    #[arg(default_value = scenario::DEFAULT)]
    scenarios: Vec<String>,
    #[arg(long, default_value = "http://localhost:11434/v1")]
    address: String,
    #[arg(long, value_delimiter = ',', default_value = "plan,replan")]
    roles: Vec<Role>,
    /// How often each role is tried in each scenario
    #[arg(long, default_value_t = 5)]
    tries: usize,
    /// How many tries run at once
    #[arg(long, default_value_t = 1)]
    jobs: usize,
    /// The longest reply, in tokens
    #[arg(long)]
    tokens: Option<u32>,
    /// Saves each try in this folder, as a file that the page opens
    #[arg(long)]
    save: Option<PathBuf>,
}

fn main() -> Result<(), Box<dyn Error>> {
    let options = Options::parse();
    let client = Client::new(&options);
    println!("{}", report::HEADER);
    for name in &options.scenarios {
        let scenario = load(name)?;
        for &role in &options.roles {
            let trials = repeat(&options, || role.attempt(&client, &scenario))?;
            println!("{}", report::row(name, role, &trials));
            if let Some(folder) = &options.save {
                fs::create_dir_all(folder)?;
                for (trial, number) in trials.iter().zip(1..) {
                    let stem = name.rsplit('/').next().unwrap_or(name);
                    let file = format!("{stem}-{}-{number}.replan.json", role.word());
                    fs::write(folder.join(file), trial.work.write_readably())?;
                }
            }
        }
    }
    Ok(())
}

fn load(name: &str) -> Result<Arc<Scenario>, Box<dyn Error>> {
    let scenario = if name.ends_with(".json") {
        scenario::read(&fs::read_to_string(name)?)
            .map(Arc::new)
            .map_err(|error| format!("{name}: {error}"))?
    } else {
        scenario::builtin(name).map_err(|error| error.to_string())?
    };
    Ok(scenario)
}

fn repeat(
    options: &Options,
    attempt: impl Fn() -> Result<Trial, String> + Sync,
) -> Result<Vec<Trial>, String> {
    let started = AtomicUsize::new(0);
    let work = || -> Result<Vec<Trial>, String> {
        let mut trials = Vec::new();
        while started.fetch_add(1, Ordering::Relaxed) < options.tries {
            let trial = attempt()?;
            eprintln!("  {}", trial.fault.as_deref().unwrap_or("reached the goal"));
            trials.push(trial);
        }
        Ok(trials)
    };
    thread::scope(|scope| {
        let workers: Vec<_> = (0..options.jobs).map(|_| scope.spawn(work)).collect();
        let mut trials = Vec::new();
        for worker in workers {
            trials.extend(worker.join().expect("a try does not panic")?);
        }
        Ok(trials)
    })
}
