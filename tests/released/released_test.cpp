// What users have stored or compiled must go on working. These expectations only ever grow.
#include "support/files.h"

#include <gmock/gmock.h>
#include <nlohmann/json.hpp>

namespace farfield::testing {
namespace {

const std::filesystem::path released = sourceFolder() / "tests/released";

/// Runs the farfield program in the folder, and returns what it printed.
std::string runFarfield(const ScratchFolder& folder, const std::string& arguments) {
    const Outcome outcome = runIn(folder, "'" FARFIELD_PROGRAM "' " + arguments);
    EXPECT_EQ(outcome.status, 0) << outcome.err;
    return outcome.out;
}

/// Exports a copy of a stored world beside itself, so that the paths in it are those of the stored export.
void expectSameExport(const std::filesystem::path& world, const std::filesystem::path& storedExport) {
    SCOPED_TRACE(world);
    const ScratchFolder folder;
    std::filesystem::copy(world.parent_path(), folder.path(), std::filesystem::copy_options::recursive);
    const nlohmann::json stored = nlohmann::json::parse(readFile(storedExport));
    for (const std::filesystem::path& input : {world, storedExport}) {
        runFarfield(folder, "export " + input.filename().string() + " -o again.json");
        EXPECT_EQ(nlohmann::json::diff(stored, nlohmann::json::parse(readFile(folder / "again.json"))).dump(), "[]")
            << input;
    }
}

/// Every value of `old` is in `now`, which may have more keys.
void expectWithin(const nlohmann::json& old, const nlohmann::json& now) {
    const nlohmann::json present = now.flatten();
    const nlohmann::json expected = old.flatten();
    for (const auto& [path, value] : expected.items()) {
        EXPECT_EQ(present.value(path, nlohmann::json("missing")), value) << path;
    }
}

TEST(Released, FilesOfEachFormatVersionGiveTheReportThatTheyGave) {
    for (const char* name : {"world-1.yaml", "export-1.json", "export-1.yaml"}) {
        SCOPED_TRACE(name);
        const std::string report =
            runFarfield(ScratchFolder(), "simulate --json '" + (released / name).string() + "' '" +
                                             (released / "scenario-1.yaml").string() + "'");
        expectWithin(nlohmann::json::parse(readFile(released / "report-1.json")), nlohmann::json::parse(report));
    }
}

void expectStoredReport(const std::filesystem::path& level) {
    for (const char* name : {"world.yaml", "export.json"}) {
        SCOPED_TRACE(name);
        const std::string report = runFarfield(ScratchFolder(), "simulate --json '" + (level / name).string() + "' '" +
                                                                    (level / "scenario.yaml").string() + "'");
        expectWithin(nlohmann::json::parse(readFile(level / "report.json")), nlohmann::json::parse(report));
    }
}

TEST(Released, AnObjectsFileGivesTheReportThatItGave) {
    expectStoredReport(released / "level-1");
}

TEST(Released, AWorldWithSpansGivesTheReportThatItGave) {
    expectStoredReport(released / "spans-1");
}

TEST(Released, AWorldWithSwitchesAndTriggersExportsToTheSameValues) {
    expectSameExport(released / "control-1/world.yaml", released / "control-1/export.json");
}

TEST(Released, TheCLibraryExportsItsListedSymbolsAndNoOthers) {
    const Outcome symbols =
        runIn(ScratchFolder(), "nm -D --defined-only --just-symbols '" FARFIELD_C_LIBRARY "' | LC_ALL=C sort");
    EXPECT_EQ(symbols.out, readFile(released / "symbols.txt"));
}

// So a game on the runtime of 7211aad, which refuses keys that it does not know, still reads them.
TEST(Released, WorldsWithoutNewerFeaturesExportToTheSameValues) {
    expectSameExport(released / "world-1.yaml", released / "export-1.json");
    int worlds = 0;
    for (const auto& entry : std::filesystem::directory_iterator(released / "7211aad/worlds")) {
        expectSameExport(entry.path() / "world.yaml", entry.path() / "export.json");
        ++worlds;
    }
    EXPECT_EQ(worlds, 7);
}

} // namespace
} // namespace farfield::testing
