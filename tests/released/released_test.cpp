// What users have stored or compiled must go on working. These expectations only ever grow.
#include "farfield/authoring/project.h"
#include "farfield/farfield.h"
#include "farfield/simulation/simulation.h"
#include "support/files.h"

#include <gmock/gmock.h>
#include <nlohmann/json.hpp>

#include <sstream>

namespace farfield::testing {
namespace {

const std::filesystem::path released = sourceFolder() / "tests/released";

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
        Document world = Document::open(released / name);
        const Project project = openProject(world).value_or(Project{});
        Document document = Document::open(released / "scenario-1.yaml");
        const Scenario scenario = openScenario(document, &project.world).value_or(Scenario{});
        ASSERT_EQ(world.refusal().message + document.refusal().message, "");
        std::ostringstream report;
        writeJson(std::get<Report>(simulate(project.world, scenario, project.sources)), report);
        expectWithin(nlohmann::json::parse(readFile(released / "report-1.json")), nlohmann::json::parse(report.str()));
    }
}

TEST(Released, TheCLibraryExportsItsListedSymbolsAndNoOthers) {
    const Outcome symbols =
        runIn(ScratchFolder(), "nm -D --defined-only --just-symbols '" FARFIELD_C_LIBRARY "' | LC_ALL=C sort");
    EXPECT_EQ(symbols.out, readFile(released / "symbols.txt"));
}

TEST(Released, CStructsKeepTheirMembersWhereTheyWere) {
    EXPECT_EQ(offsetof(farfield_grouping, cells), 16);
    EXPECT_EQ(offsetof(farfield_keep_alive_options, margin), 88);
    EXPECT_EQ(offsetof(farfield_users, max), 48);
    EXPECT_EQ(offsetof(farfield_event, cell), 40);
    EXPECT_EQ(offsetof(farfield_event, needs_confirmation), 184);
    EXPECT_EQ(offsetof(farfield_event, reserved), 188); // padding at the end would hide a new member from `size`
    EXPECT_EQ(offsetof(farfield_cell_info, neighbors), 120);
    EXPECT_EQ(offsetof(farfield_statistics, peak_bytes), 112);
}

} // namespace
} // namespace farfield::testing
