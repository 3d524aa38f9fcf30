#include "support/files.h"

#include <gmock/gmock.h>
#include <nlohmann/json.hpp>

namespace farfield::testing {
namespace {

using Json = nlohmann::json;
using ::testing::HasSubstr;

class CommandLine : public ::testing::Test {
protected:
    void SetUp() override {
        folder.write("world.yaml", world);
        folder.write("walk.yaml",
                     "format: farfield-scenario/1\nlimits: {loads: 0}\nsteps: [load_region: camp, settle]\n");
    }

    Outcome farfield(const std::string& arguments) const {
        return runIn(folder, "'" FARFIELD_PROGRAM "' " + arguments);
    }

    std::string world = "format: farfield-world/1\n"
                        "regions: [{name: camp, cells: [{grouping: land, rows: 1, columns: 1}]}]\n"
                        "groupings:\n"
                        "  - name: land\n"
                        "    grid: {rows: [100], columns: [100]}\n"
                        "    lods: [{}]\n";
    ScratchFolder folder;
};

TEST_F(CommandLine, CheckPassesGoodFilesAndLocatesFaults) {
    EXPECT_EQ(farfield("check world.yaml walk.yaml").out, "world.yaml: ok\nwalk.yaml: ok\n");
    folder.write("bad.yaml", "format: farfield-scenario/1\nsteps: [load_region: cmap]\n");
    const Outcome outcome = farfield("check bad.yaml world.yaml none.yaml --json");
    EXPECT_EQ(outcome.status, 1);
    EXPECT_EQ(outcome.err, "bad.yaml:2:22: error: there is no region named 'cmap'; did you mean 'camp'?\n"
                           "none.yaml: error: cannot read the file: No such file or directory\n");
    EXPECT_EQ(Json::parse(outcome.out)["files"][0]["diagnostics"][0]["line"], 2);
}

TEST_F(CommandLine, TakesArgumentsAsTheyAreMeant) {
    folder.write("[old, 2]", world);
    EXPECT_EQ(farfield("check '[old, 2]'").out, "[old, 2]: ok\n");
    EXPECT_EQ(Json::parse(farfield("generate -o '[new]' --size 010 --json").out)["width"], 10);
    EXPECT_TRUE(std::filesystem::exists(folder / "[new]/world.yaml"));
    EXPECT_EQ(farfield("help simulate").out, farfield("simulate --help").out);
    const Outcome misspelt = farfield("analyze world.yaml --palyer hero");
    EXPECT_EQ(misspelt.status, 2);
    EXPECT_THAT(misspelt.err, HasSubstr("did you mean '--player'?"));
}

TEST_F(CommandLine, ExportsTheEscapesThatYamlHasForSpaces) {
    folder.write("world.yaml", world + R"(name: "a\_b\Nc\xA0")");
    ASSERT_EQ(farfield("export world.yaml -o a.json").status, 0);
    EXPECT_EQ(Json::parse(readFile(folder / "a.json"))["name"], "a\u00A0b\u0085c\u00A0");
}

TEST_F(CommandLine, ATerrainThatJoinsALevelNamesTheBudgetThatTheWorldGets) {
    folder.write("objects.csv", "asset,x,z\noak,10,10\noak,200,200\n");
    folder.write("assets.csv", "asset,bytes\noak,1000\n");
    ASSERT_EQ(farfield("import objects.csv --assets assets.csv -o out").status, 0);
    const Outcome joined = farfield("generate -o out --size 129");
    EXPECT_THAT(joined.err, HasSubstr("the memory budget rises from 64 MiB to 128 MiB"));
    EXPECT_THAT(readFile(folder / "out/world.yaml"), HasSubstr("memory: 128 MiB"));
    EXPECT_THAT(joined.out, ::testing::Not(HasSubstr("budget")));
}

TEST_F(CommandLine, AViewDistanceHasAUnitAndTheResultIsDescribed) {
    EXPECT_THAT(farfield("generate -o hills --size 33 --spacing 100 --view-distance 1.6km").out,
                HasSubstr("'terrain' has 3 LODs that reach 400 m, 800 m, 1.6 km, with spans 1, 2, 4\n"));
    const Outcome refused = farfield("import a.tif -o out --view-distance far");
    EXPECT_EQ(refused.status, 2);
    EXPECT_THAT(refused.err, HasSubstr("--view-distance: write a length such as 40km"));
}

TEST_F(CommandLine, CheckNamesAMissingPack) {
    folder.write("world.yaml", world + "    source: {kind: terrain, pack: gone.terrain}\n");
    const Outcome outcome = farfield("check world.yaml");
    EXPECT_EQ(outcome.status, 1);
    EXPECT_THAT(outcome.err, HasSubstr("world.yaml:7:35: error: gone.terrain: cannot read the pack: No such file"));
}

TEST_F(CommandLine, SimulatePrintsItsReportEvenWhenALimitBreaks) {
    const Outcome outcome = farfield("simulate world.yaml walk.yaml --json");
    EXPECT_EQ(outcome.status, 3);
    EXPECT_EQ(Json::parse(outcome.out)["summary"]["loads"], 1);
    EXPECT_THAT(outcome.err, HasSubstr("walk.yaml:2:17: error: loads is 1, over its limit of 0"));
    EXPECT_THAT(farfield("simulate world.yaml walk.yaml").out, HasSubstr("modelled"));
}

TEST_F(CommandLine, ExitsWithOneForBadInputAndTwoForWrongUsage) {
    EXPECT_EQ(farfield("simulate walk.yaml world.yaml").status, 1);
    EXPECT_EQ(farfield("import world.yaml -o out").status, 1);
    EXPECT_EQ(farfield("check world.yaml >/dev/full").status, 1);
    for (const char* arguments :
         {"", "frobnicate", "check", "simulate world.yaml", "import a.tif", "check world.yaml --jsno"}) {
        EXPECT_EQ(farfield(arguments).status, 2) << arguments;
    }
    EXPECT_EQ(farfield("--help").status, 0);
}

TEST_F(CommandLine, AnExportStandsInForItsWorldAndOutlivesAFailedOne) {
    ASSERT_EQ(farfield("export --region camp world.yaml -o out/camp.json").status, 0);
    EXPECT_EQ(farfield("check out/camp.json walk.yaml").status, 0);
    EXPECT_EQ(farfield("simulate out/camp.json walk.yaml --json").out,
              farfield("simulate world.yaml walk.yaml --json").out);
    const std::string before = readFile(folder / "out/camp.json");
    folder.write("world.yaml", world + "budget: {laods: 2}\n");
    EXPECT_EQ(farfield("export world.yaml -o out/camp.json").status, 1);
    EXPECT_EQ(readFile(folder / "out/camp.json"), before);
}

TEST_F(CommandLine, AnalyzeExitsWithThreeOverBudgetAndWritesItsFiles) {
    std::filesystem::copy(sourceFolder() / "projects/rally", folder / "rally");
    const Outcome outcome = farfield("analyze rally/world.yaml --player car --json --storage HDD --png heat.png "
                                     "--write-scenario slow.yaml --trace slow.json");
    EXPECT_EQ(outcome.status, 3);
    EXPECT_THAT(outcome.err,
                HasSubstr("error: 'car' needs 270 MiB at [1856, 0, 1600], in row 13, column 15 of 'land'"));
    EXPECT_EQ(Json::parse(outcome.out)["memory"]["worst_bytes"], (9 * 28 + 72 / 4) << 20);
    EXPECT_EQ(Json::parse(outcome.out)["memory"]["worst_position"].dump(), "[1856.0,0.0,1600.0]");
    EXPECT_TRUE(readFile(folder / "heat.png").starts_with("\x89PNG"));
    EXPECT_EQ(farfield("simulate rally/world.yaml slow.yaml").status, 0);
    EXPECT_GT(Json::parse(readFile(folder / "slow.json"))["traceEvents"].size(), 100);

    EXPECT_THAT(farfield("analyze rally/world.yaml --player cra").err, HasSubstr("did you mean 'car'?"));
    EXPECT_EQ(farfield("analyze rally/world.yaml --player car --storage floppy").status, 2);
    EXPECT_THAT(farfield("analyze rally/world.yaml --player car --write-scenario walk.yaml").err,
                HasSubstr("holds something else"));
    EXPECT_THAT(readFile(folder / "walk.yaml"), HasSubstr("load_region"));
    EXPECT_EQ(farfield("analyze rally/world.yaml --player car --png heat.png --write-scenario slow.yaml").status, 3);
}

TEST_F(CommandLine, TuneSaysSoAndWritesNothingWhenNothingKeepsTheLimits) {
    const Outcome outcome = farfield("tune world.yaml walk.yaml -o tuned.yaml");
    EXPECT_EQ(outcome.status, 3);
    EXPECT_THAT(outcome.out, HasSubstr("None of the"));
    EXPECT_FALSE(std::filesystem::exists(folder / "tuned.yaml"));
}

TEST_F(CommandLine, AWrongTraceIsLocatedInBothFiles) {
    folder.write("walk.yaml", "format: farfield-scenario/1\nsteps:\n- spawn_player: {name: p}\n- replay: {name: p, "
                              "file: way.csv, columns: {x: x}}\n");
    folder.write("way.csv", "x\n1\nfar\n");
    for (const char* command : {"check", "simulate"}) {
        const Outcome outcome = farfield(std::string(command) + " world.yaml walk.yaml");
        EXPECT_EQ(outcome.status, 1);
        EXPECT_THAT(outcome.err,
                    HasSubstr("walk.yaml:4:27: error: in the trace way.csv:3: column 'x': expected a finite number"));
    }
}

TEST_F(CommandLine, ExportRefusesMissingChunksAndNeverReplacesItsWorld) {
    const std::string commented = "# The game reads this as format: farfield-export/1\n" + world;
    folder.write("world.yaml", commented);
    EXPECT_THAT(farfield("export world.yaml -o world.yaml").err, HasSubstr("never replaced"));
    EXPECT_EQ(readFile(folder / "world.yaml"), commented);
    folder.write("world.yaml", world + "    source: {kind: files, pattern: '{row}_{column}.bin'}\n");
    EXPECT_THAT(farfield("export world.yaml -o out.json").err, HasSubstr("1_1.bin"));
    EXPECT_FALSE(std::filesystem::exists(folder / "out.json"));
}

TEST_F(CommandLine, GivesItsVersionAndAnExampleOfEachCommand) {
    EXPECT_THAT(farfield("--version").out, ::testing::MatchesRegex("farfield [0-9]+\\.[0-9]+\\.[0-9]+\n"));
    for (const std::string command :
         {"check", "simulate", "analyze", "compare", "tune", "export", "import", "generate", "heightmap", "schema"}) {
        EXPECT_THAT(farfield(command + " --help").out, HasSubstr("Example:\n  farfield " + command + " "));
    }
}

TEST_F(CommandLine, EverySampleIsCleanAndKeepsItsScenariosLimits) {
    int scenarios = 0;
    for (const auto& entry : std::filesystem::recursive_directory_iterator(sourceFolder() / "projects")) {
        if (entry.path().extension() == ".yaml" && entry.path().filename() != "world.yaml" &&
            entry.path().parent_path().filename() != "rally") { // which is there to be mended
            const Outcome outcome = farfield("simulate '" + (entry.path().parent_path() / "world.yaml").string() +
                                             "' '" + entry.path().string() + "'");
            EXPECT_EQ(outcome.status, 0) << entry.path();
            EXPECT_EQ(outcome.err, "");
            ++scenarios;
        }
    }
    EXPECT_GT(scenarios, 0);
}

} // namespace
} // namespace farfield::testing
