//! Builds the jury's checkers and interactors, and keeps them for the next jobs.

use std::collections::VecDeque;

use anyhow::Result;
use parking_lot::Mutex;

use super::{
    sandbox::{Finished, Limits, Pipes, RunInputs},
    tool_protocols::{self, Role, ToolFailure},
    toolchain::{Build, BuiltProgram, Sources, Toolchains},
};
use crate::{
    client::{ChunkCache, Client},
    contest::{JuryTool, RunLimits},
    limits::{MAX_CHECKED_OUTPUT_BYTES, MAX_IDLE_TOOLS, MAX_TOOL_MEMORY_MB, MAX_TOOL_TIME_MS},
};

const LIMITS: RunLimits = RunLimits { time_ms: MAX_TOOL_TIME_MS, memory_mb: MAX_TOOL_MEMORY_MB };

/// What a runner keeps from one job to the next.
pub(super) struct Workshop {
    pub toolchains: Toolchains,
    pub chunks: ChunkCache,
    /// The least recently used is first.
    idle_tools: Mutex<VecDeque<BuiltTool>>,
}

/// A sandbox runs one command at a time, so each job that is under way has a build of its own.
pub(super) struct BuiltTool {
    pub tool: JuryTool,
    pub role: Role,
    program: BuiltProgram,
}

impl Workshop {
    pub fn new(toolchains: Toolchains) -> Self {
        Self { toolchains, chunks: ChunkCache::default(), idle_tools: Mutex::default() }
    }

    pub async fn take_tool(
        &self,
        tool: &JuryTool,
        role: Role,
        contest_id: &str,
        client: &Client,
    ) -> Result<BuiltTool> {
        if let Some(built) = self.take_idle(tool, role) {
            return Ok(built);
        }
        let source = self.chunks.download(&tool.source, contest_id, client).await?;
        let mut other_files = Vec::new();
        for (name, file) in &tool.other_files {
            other_files.push((name.clone(), self.chunks.download(file, contest_id, client).await?));
        }
        let sources =
            Sources { source: &source, other_files, build_limits: Some(LIMITS), output_file_bytes: 0 };
        match self.toolchains.build(&tool.language, sources).await? {
            Build::Built(program) => Ok(BuiltTool { tool: tool.clone(), role, program: *program }),
            Build::Refused(message) => {
                Err(ToolFailure(format!("the {role} does not compile\n{message}")).into())
            }
        }
    }

    fn take_idle(&self, tool: &JuryTool, role: Role) -> Option<BuiltTool> {
        let mut idle = self.idle_tools.lock();
        let index = idle.iter().position(|built| built.tool == *tool && built.role == role)?;
        idle.remove(index)
    }

    /// Call this only if no run of the tool was cut short.
    pub fn give_back(&self, tool: BuiltTool) {
        let mut idle = self.idle_tools.lock();
        if idle.len() == MAX_IDLE_TOOLS {
            idle.pop_front();
        }
        idle.push_back(tool);
    }
}

impl BuiltTool {
    pub async fn check(&mut self, input: &[u8], answer: &[u8], output: &[u8]) -> Result<Finished> {
        let inputs = RunInputs { standard: output, others: &[input, answer], pipes: None };
        self.run(inputs, self.limits()).await
    }

    /// The interactor may wait for as long as the program can run under `program_limits`.
    pub async fn interact(
        &mut self,
        input: &[u8],
        answer: &[u8],
        pipes: Pipes,
        program_limits: Limits,
    ) -> Result<Finished> {
        let inputs = RunInputs { standard: &[], others: &[input, answer], pipes: Some(pipes) };
        self.run(inputs, Limits { extra_sleep: program_limits.wall_time(), ..self.limits() }).await
    }

    fn limits(&self) -> Limits {
        Limits { output_bytes: MAX_CHECKED_OUTPUT_BYTES, ..self.program.limits(LIMITS) }
    }

    async fn run(&mut self, inputs: RunInputs<'_>, limits: Limits) -> Result<Finished> {
        let mut command = self.program.command(LIMITS);
        command.extend(tool_protocols::arguments(&self.tool));
        self.program.run_with(command, tool_protocols::files(&self.tool, self.role), inputs, limits).await
    }
}
