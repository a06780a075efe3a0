//! Choosing how to count a problem, from models of what each way would take.

use super::{Engine, by_batches, by_rows};
use crate::colour::Plan;
use crate::{Backend, Error, Problem, Settings};

/// A search that ends this soon is over before a plan for the colour split would be made.
const PLANNING_SECONDS: f64 = 0.01;

pub(super) enum Route {
    Colour(Plan),
    /// The vectorised search that lists, without its output.
    Batches(Vec<u32>),
    Rows(Vec<u32>),
}

impl Route {
    pub fn choose(engine: Engine, problem: &Problem, settings: &Settings) -> Result<Route, Error> {
        let (open, backend) = (problem.open_rows()?, settings.backend());
        if engine == Engine::Backtrack {
            return Ok(Route::Rows(open));
        }
        if engine == Engine::Colour || !problem.is_constrained() {
            return Ok(Route::Colour(Plan::for_problem(problem, settings.control())?));
        }
        let batches = Route::Batches(open);
        let seconds = batches.core_seconds(backend);
        if seconds < PLANNING_SECONDS {
            return Ok(batches);
        }
        let colour = Route::Colour(Plan::for_problem(problem, settings.control())?);
        Ok(if colour.core_seconds(backend) < seconds { colour } else { batches })
    }

    /// The modelled time on a core of today.
    pub fn core_seconds(&self, backend: Backend) -> f64 {
        let by_backend = |[avx512, avx2, portable]: [f64; 3]| match backend {
            Backend::Avx512 => avx512,
            Backend::Avx2 => avx2,
            Backend::Portable => portable,
        };
        match self {
            Route::Colour(plan) => plan.cost(0..plan.units()) as f64 * by_backend([1e-6, 2e-6, 4e-6]),
            Route::Batches(open) => by_batches::moves(open) * by_backend([1.5e-9, 3e-9, 10e-9]),
            Route::Rows(open) => by_batches::moves(open) * 20e-9,
        }
    }

    pub fn count(&self, settings: &Settings) -> Result<u128, Error> {
        settings.control().check()?;
        match self {
            Route::Colour(plan) => plan.total(settings),
            Route::Batches(open) => by_batches::count(open, settings),
            Route::Rows(open) => by_rows::count(open, settings),
        }
    }
}
