#include "commands.h"
#include "farfield/analysis/pictures.h"
#include "inputs.h"
#include "outputs.h"
#include "progress.h"

namespace farfield::cli {

Exit compare(const std::array<std::string, 2>& worldFiles, const std::string& scenarioFile,
             const std::string& profileName, const Outputs& outputs) {
    Comparison comparison;
    OutputWriter writer(outputs.force);
    for (std::size_t side = 0; side < comparison.size(); ++side) {
        std::optional<Project> project = loadProject(worldFiles[side]);
        const std::optional<Profile> profile =
            project ? applyProfile(worldFiles[side], project->world, profileName) : Profile{};
        if (!profile) {
            return Exit::failure;
        }
        const std::optional<Scenario> scenario = loadScenario(scenarioFile, project);
        if (!project || !scenario) {
            return project ? fail(worldFiles[side], {"the scenario cannot run in this world"}) : Exit::failure;
        }
        writer.addInput(worldFiles[side], project->world);
        writer.addInput(scenarioFile, *scenario);
        Result<RunHistory> history = withProgress([&world = project->world, &sources = project->sources,
                                                   steps = withProfile(*scenario, *profile)](Work& work) {
            return recordHistory(world, steps, sources, work);
        });
        if (!history) {
            return fail(scenarioFile, history.error());
        }
        comparison[side] = {worldFiles[side], std::move(*history)};
    }
    outputs.json ? writeJson(comparison, std::cout) : writeText(comparison, std::cout);
    return !writer.saveIfNamed(outputs.png, OutputWriter::Kind::picture, [&] { return pictureOf(comparison); })
               ? Exit::failure
           : comparison[1].history.report.brokenLimits.empty() ? Exit::success
                                                               : Exit::limitBroken;
}

} // namespace farfield::cli
