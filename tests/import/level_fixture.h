#pragma once

#include "farfield/editing/checking.h"
#include "farfield/import/level.h"
#include "farfield/world/tables.h"
#include "support/files.h"

#include <gmock/gmock.h>

namespace farfield::testing {

MATCHER_P2(isNear, wanted, tolerance, "") {
    *result_listener << "(" << arg.x << ", " << arg.y << ", " << arg.z << ")";
    return length(arg - wanted) <= tolerance;
}
inline auto isAt(double x, double y, double z) {
    return isNear(Vec3{x, y, z}, 1e-4);
}

/// Imports into `out`, and reads back what was written, as `farfield check` does.
class LevelFixture : public ::testing::Test {
protected:
    Result<LevelResult> tryImport(LevelRequest request) const {
        request.folder = request.folder.empty() ? folder / "out" : request.folder;
        return importLevel(request);
    }

    LevelResult import(const LevelRequest& request) {
        Result<LevelResult> result = tryImport(request);
        if (!result) {
            throw std::runtime_error(result.error().message);
        }
        reopen(result->worldFile);
        return std::move(*result);
    }

    void reopen(const std::filesystem::path& file) {
        Document document = Document::open(file);
        const std::optional<Project> project = checkProject(document, {});
        if (!project) {
            throw std::runtime_error(document.errors().message);
        }
        world = project->world;
        findings.clear();
        for (const Diagnostic& diagnostic : document.diagnostics()) {
            findings.push_back(diagnostic.message);
        }
    }

    const ObjectTable& table() const { return *world.tables->objects.at("objects.csv"); }
    PlacedObject object(std::size_t row) const {
        const auto catalog = assetsOf(world);
        return table().object(row, catalog->find(table().assetNames[table().assets.at(row)].text).value_or(-1),
                              *catalog);
    }
    Asset asset(const std::string& name) const {
        const auto catalog = assetsOf(world);
        const std::optional<int> index = catalog->find(name);
        if (!index) {
            throw std::runtime_error(catalog->notFoundMessage(name));
        }
        Asset result = (*catalog)[*index];
        for (const int need : catalog->needs(*index)) {
            result.needs.push_back((*catalog)[need].name);
        }
        return result;
    }

    /// Each file under the scratch folder, with its content.
    std::map<std::filesystem::path, std::string> files() const {
        std::map<std::filesystem::path, std::string> found;
        for (const auto& entry : std::filesystem::recursive_directory_iterator(folder.path())) {
            found[entry.path()] = entry.is_regular_file() ? readFile(entry.path()) : "";
        }
        return found;
    }

    ScratchFolder folder;
    World world;
    std::vector<std::string> findings;
};

} // namespace farfield::testing
