#include "outputs.h"

#include "commands.h"
#include "farfield/formats/files.h"
#include "farfield/level/table_cache.h"
#include "farfield/platform/platform.h"
#include "farfield/writing/safe_file.h"

namespace farfield::cli {
namespace {

OutputKind outputKind(OutputWriter::Kind kind) {
    using Path = std::filesystem::path;
    switch (kind) {
    case OutputWriter::Kind::picture:
        // Only 8-bit RGB, as ours are: a grey PNG is more likely a heightmap.
        return {"a colour PNG picture", [](const Path& file) {
                    const std::string start = readFileStart(file);
                    return start.starts_with("\x89PNG") && start.size() > 25 && start[24] == 8 && start[25] == 2;
                }};
    case OutputWriter::Kind::trace:
        return {"a Chrome trace",
                [](const Path& file) { return readFileStart(file).starts_with(R"({"displayTimeUnit")"); }};
    case OutputWriter::Kind::witness:
        return {"a scenario that verify wrote", [](const Path& file) {
                    return readFileStart(file).starts_with(verifyHeader.substr(0, verifyHeader.find(',')));
                }};
    case OutputWriter::Kind::page:
        return {"a page that verify wrote",
                [](const Path& file) { return readFileStart(file).starts_with(htmlHeader); }};
    case OutputWriter::Kind::scenario:
        break;
    }
    return {"a scenario that analyze wrote", [](const Path& file) {
                return readFileStart(file).starts_with(analyzeHeader.substr(0, analyzeHeader.find(',')));
            }};
}

} // namespace

void printWrote(const std::filesystem::path& file) {
    if (!platform::isStream(file)) {
        std::cout << "wrote " << toUtf8(file) << '\n';
    }
}

void OutputWriter::addInput(const std::string& file, const World& world) {
    options_.inputs.push_back(pathFromUtf8(file));
    std::ranges::move(tableFiles(world, pathFromUtf8(file).parent_path()), std::back_inserter(options_.inputs));
    for (const Grouping& grouping : world.groupings) {
        if (!grouping.source.pack.empty()) {
            options_.inputs.push_back(pathFromUtf8(file).parent_path() / pathFromUtf8(grouping.source.pack));
        }
    }
}

void OutputWriter::addInput(const std::string& file, const Scenario& scenario) {
    options_.inputs.push_back(pathFromUtf8(file));
    for (const Step& step : scenario.steps) {
        if (const auto* replay = std::get_if<steps::Replay>(&step)) {
            options_.inputs.push_back(pathFromUtf8(file).parent_path() / pathFromUtf8(replay->file));
        }
    }
}

bool OutputWriter::saveIfNamed(const std::string& file, Kind kind, const std::function<std::string()>& bytes) {
    if (file.empty()) {
        return true;
    }
    std::cout.flush(); // the file may be standard output itself
    const std::filesystem::path path = pathFromUtf8(file);
    Status status = checkOutput(path, outputKind(kind), options_);
    if (status = status ? writeAtomically(path, bytes()) : status; !status) {
        fail(file, status.error());
        return false;
    }
    options_.inputs.push_back(path);
    return true;
}

} // namespace farfield::cli
