#include "document/design_files.h"

#include "common/qt_text.h"
#include "farfield/authoring/rewrite.h"
#include "farfield/formats/documents.h"
#include "farfield/formats/files.h"
#include "farfield/scenario/scenario_file.h"

#include <QDir>
#include <QFileInfo>

namespace farfield {
namespace {

Error unreadable(const std::filesystem::path& path, const Error& cause) {
    return {Diagnostic{.file = toUtf8(path), .message = cause.message}.text()};
}

bool hasTextFaults(const Document& document) {
    const std::vector<Diagnostic> faults = document.diagnostics();
    return std::any_of(faults.begin(), faults.end(), [](const Diagnostic& fault) { return fault.inText; });
}

void addScenarios(Design& design, const QDir& folder) {
    int worlds = 0;
    for (const QString& name : folder.entryList({"*.yaml", "*.yml"}, QDir::Files, QDir::Name)) {
        QFile file(folder.filePath(name));
        // Check the start of the file, to avoid parsing every YAML file of a game.
        const QByteArray head =
            file.open(QIODevice::ReadOnly) ? file.peek(8192).replace('\0', QByteArrayView()).toLower() : QByteArray();
        worlds += head.contains("farfield-world/") ? 1 : 0;
        if (Result<ScenarioFile> found =
                head.contains("farfield-scenario/")
                    ? parseScenario(file.read(largestFile + 1).toStdString(), {}, name.toStdString())
                    : Error{}) {
            design.scenarios.push_back(std::move(*found));
        }
    }
    if (worlds > 1 && !hasErrors(validate(design.world))) { // an invalid scenario belongs to another world
        std::erase_if(design.scenarios,
                      [&design](const ScenarioFile& file) { return hasErrors(validate(file.scenario, design.world)); });
    }
}

} // namespace

Result<Design> parseWorld(std::string bytes, const std::filesystem::path& path) {
    const auto source = std::make_shared<const std::string>(std::move(bytes));
    Document document = Document::parse(*source, path);
    if (document.kind() == Document::Kind::exported) {
        return unreadable(path, {"this is an export, which is for the game; open the world that it was made from"});
    }
    std::optional<World> world = document.readWorld();
    return world ? Result(Design{std::move(*world), source, {}, hasTextFaults(document)}) : document.errors();
}

Result<ScenarioFile> parseScenario(std::string bytes, const std::filesystem::path& path, std::string name) {
    const auto source = std::make_shared<const std::string>(std::move(bytes));
    Document document = Document::parse(*source, path);
    std::optional<Scenario> scenario = readScenario(document, nullptr);
    // The editor could neither show nor fix a step that failed to parse, so reject the file.
    return scenario && !hasTextFaults(document) ? Result(ScenarioFile{std::move(name), std::move(*scenario), source})
                                                : document.errors();
}

Result<Design> loadDesign(const std::filesystem::path& path) {
    Result<std::string> bytes = readFile(path);
    Result<Design> design = bytes ? parseWorld(std::move(*bytes), path) : unreadable(path, bytes.error());
    if (design) {
        addScenarios(*design, QFileInfo(toQtPath(path)).dir());
    }
    return design;
}

Result<ScenarioFile> loadScenario(const std::filesystem::path& path, std::string name) {
    Result<std::string> bytes = readFile(path);
    return bytes ? parseScenario(std::move(*bytes), path, std::move(name)) : unreadable(path, bytes.error());
}

Result<Design> loadBuiltIn(const std::string& folder) {
    QFile file(":/" + toQt(folder) + "/world.yaml");
    Result<Design> design =
        parseWorld(file.open(QIODevice::ReadOnly) ? file.readAll().toStdString() : "", pathFromUtf8(folder));
    if (design) {
        addScenarios(*design, QDir(":/" + toQt(folder)));
    }
    return design;
}

std::string bytesOf(const Design& design) {
    return rewrite(design.source != nullptr ? *design.source : "", design.world).bytes;
}

std::string bytesOf(const ScenarioFile& file) {
    return rewrite(file.source != nullptr ? *file.source : "", file.scenario).bytes;
}

} // namespace farfield
