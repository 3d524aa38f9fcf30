#include "commands.h"
#include "farfield/editing/checking.h"

#include <nlohmann/json.hpp>

namespace farfield::cli {
namespace {

using Json = nlohmann::ordered_json;

Json toJson(const Document& document) {
    Json diagnostics = Json::array();
    for (const Diagnostic& diagnostic : document.diagnostics()) {
        diagnostics.push_back({{"severity", diagnostic.severity == Severity::error ? "error" : "warning"},
                               {"line", diagnostic.line},
                               {"column", diagnostic.column},
                               {"message", diagnostic.message}});
    }
    return {{"path", toUtf8(document.path())}, {"ok", document.valid()}, {"diagnostics", diagnostics}};
}

std::string verdict(const Document& document) {
    const std::vector<Diagnostic> diagnostics = document.diagnostics();
    const auto errors = std::count_if(diagnostics.begin(), diagnostics.end(),
                                      [](const Diagnostic& item) { return item.severity == Severity::error; });
    const auto warnings = std::ssize(diagnostics) - errors;
    const auto counted = [](std::ptrdiff_t count, const std::string& noun) {
        return std::to_string(count) + " " + noun + (count == 1 ? "" : "s");
    };
    return (errors == 0 ? "ok" : counted(errors, "error")) + (warnings == 0 ? "" : ", " + counted(warnings, "warning"));
}

bool holdsWorld(const Document& document) {
    return document.kind() == Document::Kind::world || document.kind() == Document::Kind::exported;
}

/// The world that a scenario is meant for: the nearest before it in the same folder, else the first after it there,
/// else the only world given.
std::optional<std::size_t> worldFor(const std::vector<Document>& documents, std::size_t scenario) {
    std::vector<std::size_t> worlds;
    std::optional<std::size_t> beside;
    for (std::size_t index = 0; index < documents.size(); ++index) {
        if (holdsWorld(documents[index])) {
            worlds.push_back(index);
            if (documents[index].path().parent_path() == documents[scenario].path().parent_path() &&
                (!beside || index < scenario)) {
                beside = index;
            }
        }
    }
    return !beside && worlds.size() == 1 ? worlds.front() : beside;
}

} // namespace

Exit check(const std::vector<std::string>& files, bool json) {
    std::vector<Document> documents;
    std::vector<std::optional<Project>> projects;
    for (const std::string& file : files) {
        Document& document = documents.emplace_back(Document::open(pathFromUtf8(file)));
        projects.push_back(holdsWorld(document) ? checkProject(document, {.verify = true}) : std::nullopt);
    }

    bool valid = true;
    Json results = Json::array();
    for (std::size_t index = 0; index < documents.size(); ++index) {
        Document& document = documents[index];
        if (document.kind() == Document::Kind::scenario) {
            const std::optional<Project>& project = projects[worldFor(documents, index).value_or(index)];
            openScenario(document, project ? &project->world : nullptr);
        }
        valid = valid && document.valid();
        printDiagnostics(document);
        if (json) {
            results.push_back(toJson(document));
        } else {
            std::cout << files[index] << ": " << verdict(document) << '\n';
        }
    }
    if (json) {
        const Json report{{"format", "farfield-check/1"}, {"ok", valid}, {"files", results}};
        std::cout << report.dump(2, ' ', false, Json::error_handler_t::replace) << '\n';
    }
    return valid ? Exit::success : Exit::failure;
}

} // namespace farfield::cli
