#include "commands.h"
#include "farfield/analysis/pictures.h"
#include "inputs.h"
#include "outputs.h"
#include "progress.h"

namespace farfield::cli {

Exit compare(const std::array<std::string, 2>& worldFiles, const std::string& scenarioFile, const Outputs& outputs) {
    Comparison comparison;
    OutputWriter writer(outputs.force);
    for (std::size_t side = 0; side < comparison.size(); ++side) {
        const std::optional<Project> project = loadProject(worldFiles[side]);
        const std::optional<Scenario> scenario = loadScenario(scenarioFile, project);
        if (!project || !scenario) {
            return project ? fail(worldFiles[side], {"the scenario cannot run in this world"}) : Exit::failure;
        }
        writer.addInput(worldFiles[side], project->world);
        writer.addInput(scenarioFile, *scenario);
        Result<RunHistory> recording =
            withProgress([&world = project->world, &sources = project->sources, &steps = *scenario](Work& work) {
                return record(world, steps, sources, work);
            });
        if (!recording) {
            return fail(scenarioFile, recording.error());
        }
        comparison[side] = {worldFiles[side], std::move(*recording)};
    }
    outputs.json ? writeJson(comparison, std::cout) : writeText(comparison, std::cout);
    return !writer.saveIfNamed(outputs.png, OutputWriter::Kind::picture, [&] { return pictureOf(comparison); })
               ? Exit::failure
           : comparison[1].recording.report.brokenLimits.empty() ? Exit::success
                                                                 : Exit::limitBroken;
}

} // namespace farfield::cli
