#include "commands.h"
#include "farfield/authoring/paths.h"
#include "farfield/authoring/rewrite.h"
#include "farfield/formats/files.h"
#include "farfield/tuning/tuning.h"
#include "farfield/writing/safe_file.h"
#include "inputs.h"
#include "outputs.h"
#include "progress.h"

namespace farfield::cli {
namespace {

/// The world's own text, with only the tuned settings changed.
Result<std::string> tunedText(const std::filesystem::path& worldFile, const std::function<bool(World&)>& change,
                              const std::filesystem::path& output) {
    const Result<std::string> original = readFile(worldFile);
    World world = Document::parse(original ? *original : "", worldFile).readWorld().value_or(World{});
    if (!original || !change(world)) {
        return Error{"the world has changed while it was being tuned"};
    }
    rebasePaths(world, worldFile.parent_path(), output.parent_path());
    const Rewritten text = rewrite(*original, world);
    return text.keptAll || !isSameFile(worldFile, output)
               ? Result(text.bytes)
               : Error{"some of its comments would be lost; write the result to another file"};
}

/// The output may be the world itself, or an unedited earlier tuning of it, but never another world.
Status checkTuneOutput(const std::filesystem::path& worldFile, const std::filesystem::path& output,
                       const OutputOptions& options) {
    std::error_code ignored;
    if (isSameFile(worldFile, output) || !std::filesystem::is_regular_file(output, ignored)) {
        return Done{};
    }
    const Result<std::string> oldText = readFile(output);
    Document document = Document::parse(oldText ? *oldText : "", output);
    const std::optional<World> old = document.kind() == Document::Kind::world ? document.readWorld() : std::nullopt;
    const bool isWorld = old && document.valid();
    if (old && isWorld) {
        // Comparing texts also catches comments and `x-` keys that were added to it.
        const Result<std::string> expected =
            tunedText(worldFile, [&old](World& world) { return copyTunedSettings(*old, world); }, output);
        if (!expected || *expected != *oldText) {
            return Error{"this is another world, which tune never replaces; delete it, or choose another name"};
        }
    }
    return checkOutput(output, {"a tuning of this world", [isWorld](const auto&) { return isWorld; }}, options);
}

} // namespace

Exit tune(const std::string& worldFile, const std::vector<std::string>& scenarioFiles, std::int64_t seed,
          const TuneOptions& options, const Outputs& outputs) {
    Document document = Document::open(pathFromUtf8(worldFile));
    const std::optional<Project> project = openWithItsFiles(document);
    printDiagnostics(document);
    std::vector<NamedScenario> scenarios;
    OutputWriter writer(outputs.force);
    for (const std::string& file : scenarioFiles) {
        if (std::optional<Scenario> scenario = loadScenario(file, project)) {
            writer.addInput(file, *scenario);
            scenarios.push_back({file, std::move(*scenario)});
        }
    }
    if (!project || scenarios.size() < scenarioFiles.size()) {
        return Exit::failure;
    }
    if (!outputs.world.empty() && document.kind() == Document::Kind::exported) {
        return fail(worldFile, {"an export is not rewritten; tune its world, and export that again"});
    }
    writer.addInput(worldFile, project->world);
    const std::filesystem::path input = pathFromUtf8(worldFile);
    const std::filesystem::path output = pathFromUtf8(outputs.world);
    if (const Status allowed = checkTuneOutput(input, output, writer.options()); !allowed) {
        return fail(outputs.world, allowed.error());
    }
    const Result<Tuning> tuning = withProgress([&, &opened = *project](Work& work) {
        return farfield::tune(opened.world, opened.sources, scenarios, seed, work, options);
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
    const Exit result = tuning->passes() ? Exit::success : Exit::limitBroken;
    if (!tuning->passes()) {
        fail(worldFile, {"the scenarios keep their limits, but no setting passes verify"});
    }
    if (outputs.world.empty()) {
        return result;
    }
    std::cout.flush();                                                       // the output may be standard output itself
    const Status allowed = checkTuneOutput(input, output, writer.options()); // it may have changed during the search
    const auto change = [&tuning, asRead = document.readWorld()](World& world) {
        const bool isSame = world == asRead;
        if (isSame) {
            tuning->applyTo(world);
        }
        return isSame;
    };
    const Result<std::string> bytes = allowed ? tunedText(input, change, output) : allowed.error();
    const Status written = bytes ? writeAtomically(output, *bytes) : bytes.error();
    return written ? result : fail(outputs.world, written.error());
}

} // namespace farfield::cli
