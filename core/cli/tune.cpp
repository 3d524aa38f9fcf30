#include "commands.h"
#include "farfield/authoring/paths.h"
#include "farfield/authoring/rewrite.h"
#include "farfield/formats/files.h"
#include "farfield/tuning/tuning.h"
#include "farfield/writing/safe_file.h"
#include "inputs.h"
#include "progress.h"

namespace farfield::cli {
namespace {

/// The world's own text, with only the tuned settings changed.
Result<std::string> tunedText(const std::filesystem::path& worldFile, const Tuning& tuning,
                              const std::filesystem::path& output) {
    const Result<std::string> original = readFile(worldFile);
    World world = Document::parse(original ? *original : "", worldFile).readWorld().value_or(World{});
    if (!original || !tuning.fits(world)) {
        return Error{"the world has changed while it was being tuned"};
    }
    tuning.applyTo(world);
    rebasePaths(world, worldFile.parent_path(), output.parent_path());
    const Rewritten text = rewrite(*original, world);
    std::error_code ignored;
    return text.keptAll || !std::filesystem::equivalent(worldFile, output, ignored)
               ? Result(text.bytes)
               : Error{"some of its comments would be lost; write the result to another file"};
}

} // namespace

Exit tune(const std::string& worldFile, const std::vector<std::string>& scenarioFiles, std::int64_t seed,
          const Outputs& outputs) {
    const std::optional<Project> project = loadProject(worldFile);
    std::vector<NamedScenario> scenarios;
    for (const std::string& file : scenarioFiles) {
        if (std::optional<Scenario> scenario = loadScenario(file, project)) {
            scenarios.push_back({file, std::move(*scenario)});
        }
    }
    if (!project || scenarios.size() < scenarioFiles.size()) {
        return Exit::failure;
    }
    if (!outputs.world.empty() && Document::open(worldFile).kind() == Document::Kind::exported) {
        return fail(worldFile, {"an export is not rewritten; tune its world, and export that again"});
    }
    const Result<Tuning> tuning = withProgress([&, &opened = *project](Work& work) {
        return farfield::tune(opened.world, opened.sources, scenarios, seed, work);
    });
    if (!tuning) {
        return fail(worldFile, tuning.error());
    }
    outputs.json ? writeJson(*tuning, std::cout) : writeText(*tuning, std::cout);
    if (!tuning->keepsLimits()) {
        fail(worldFile, {outputs.world.empty() ? "no setting keeps the limits"
                                               : "no setting keeps the limits, so nothing was written"});
        return Exit::limitBroken;
    }
    if (outputs.world.empty()) {
        return Exit::success;
    }
    const Result<std::string> bytes = tunedText(worldFile, *tuning, outputs.world);
    std::error_code ignored;
    const bool isForeign = std::filesystem::file_size(outputs.world, ignored) > 0 && !ignored &&
                           Document::open(outputs.world).kind() != Document::Kind::world;
    const Status written = isForeign ? Error{"this file is not a world; delete it, or choose another name"}
                           : bytes   ? writeAtomically(outputs.world, *bytes)
                                     : bytes.error();
    return written ? Exit::success : fail(outputs.world, written.error());
}

} // namespace farfield::cli
