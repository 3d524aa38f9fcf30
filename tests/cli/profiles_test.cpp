#include "support/files.h"

#include <gmock/gmock.h>
#include <nlohmann/json.hpp>

namespace farfield::testing {
namespace {

using ::testing::HasSubstr;

class ProfileOption : public ::testing::Test {
protected:
    void SetUp() override {
        folder.write("world.yaml", world);
        folder.write("stand.yaml", "format: farfield-scenario/1\nstorage: nvme\nsteps: [settle]\n");
    }

    Outcome farfield(const std::string& arguments) const {
        return runIn(folder, "'" FARFIELD_PROGRAM "' " + arguments);
    }
    nlohmann::json jsonOf(const std::string& arguments) const {
        return nlohmann::json::parse(farfield(arguments + " --json").out);
    }

    std::string profiles = "profiles:\n"
                           "  - {name: console, storage: {latency: 1 s}, tick: 100 ms, range_scale: 0.5}\n"
                           "  - {name: tiny, budget: {memory: 2000, hard: true}}\n";
    std::string world = "format: farfield-world/1\n" + profiles +
                        "groupings: [{name: land, grid: {rows: [100], columns: {count: 9, size: 100}}, "
                        "lods: [{bytes: 1000}]}]\n"
                        "blueprints: [{name: walk, rings: [2]}]\n"
                        "players: [{name: p, position: [50, 0, 50], blueprints: {land: walk}}]\n";
    ScratchFolder folder;
};

TEST_F(ProfileOption, GivesARunItsRangesStorageAndTick) {
    EXPECT_EQ(jsonOf("simulate world.yaml stand.yaml")["summary"]["loads"], 3);
    const nlohmann::json summary = jsonOf("simulate world.yaml stand.yaml --profile console")["summary"];
    EXPECT_EQ(summary["loads"], 2);
    EXPECT_EQ(summary["longest_full_wait"], 1.1);
    const nlohmann::json both = jsonOf("compare world.yaml world.yaml stand.yaml --profile console");
    EXPECT_EQ(both["a"]["summary"], summary);
    EXPECT_EQ(both["b"]["summary"], summary);
}

TEST_F(ProfileOption, IsRefusedByEveryCommandIfTheWorldLacksIt) {
    for (const std::string command :
         {"simulate world.yaml stand.yaml", "analyze world.yaml --player p", "compare world.yaml world.yaml stand.yaml",
          "tune world.yaml stand.yaml", "export world.yaml -o out.json"}) {
        const Outcome outcome = farfield(command + " --profile consol");
        EXPECT_EQ(outcome.status, 1) << command;
        EXPECT_THAT(outcome.err,
                    HasSubstr("world.yaml: error: there is no profile named 'consol'; did you mean 'console'?"));
        EXPECT_EQ(farfield(command + " --profile ''").status, 2) << command;
    }
}

TEST_F(ProfileOption, GivesAnAnalysisItsBudgetStorageAndTick) {
    const Outcome over = farfield("analyze world.yaml --player p --profile tiny");
    EXPECT_EQ(over.status, 3);
    EXPECT_THAT(over.err, HasSubstr("world.yaml:4:35: error: 'p' needs"));
    EXPECT_THAT(over.out, HasSubstr("note: The budget is hard"));

    const nlohmann::json console =
        jsonOf("analyze world.yaml --player p --profile console --write-coarse-scenario slow.yaml");
    EXPECT_EQ(console["memory"]["worst_bytes"], 3000);
    EXPECT_EQ(console["speed"]["longest_ground_wait"]["time"], 1.1);
    EXPECT_THAT(readFile(folder / "slow.yaml"), HasSubstr("tick: 100 ms"));
    EXPECT_THAT(readFile(folder / "slow.yaml"),
                HasSubstr("\n# It reproduces the analysis only with --profile 'console'.\n"));
    EXPECT_THAT(farfield("analyze world.yaml --player p --profile tiny --write-scenario slow.yaml").err,
                HasSubstr("only with --profile 'tiny'"));
    EXPECT_EQ(farfield("analyze world.yaml --player p --write-coarse-scenario slow.yaml").status, 2);
}

TEST_F(ProfileOption, BreaksATopSpeedThatItsStorageCannotKeepUpWith) {
    folder.write("world.yaml", world.insert(world.find("position"), "top_speed: 200, "));
    EXPECT_EQ(farfield("analyze world.yaml --player p --storage nvme").status, 0);
    const Outcome slow = farfield("analyze world.yaml --player p --profile console");
    EXPECT_EQ(slow.status, 3);
    EXPECT_THAT(slow.out, HasSubstr("broken: 'p' has a top speed of 200 m/s"));
    EXPECT_THAT(slow.err, HasSubstr("world.yaml:7:32: error: 'p' has a top speed"));
}

TEST_F(ProfileOption, IsAppliedInAnExport) {
    ASSERT_EQ(farfield("export world.yaml -o tiny.json --profile tiny").status, 0);
    const nlohmann::json report = jsonOf("simulate tiny.json stand.yaml");
    EXPECT_EQ(report, jsonOf("simulate world.yaml stand.yaml --profile tiny"));
    EXPECT_EQ(report["summary"]["peak_bytes"], 2000);
}

TEST_F(ProfileOption, TunesForThePlatformAndWritesTheWorldUnscaled) {
    folder.write("run.yaml", "format: farfield-scenario/1\nlimits: {void_time: 0 s}\n"
                             "steps: [settle, travel: {name: p, speed: 110, through: [[850, 0, 50]]}, settle]\n");
    ASSERT_EQ(farfield("simulate world.yaml run.yaml --profile console").status, 3);
    ASSERT_EQ(farfield("tune world.yaml run.yaml --profile console -o tuned.yaml").status, 0);
    EXPECT_EQ(farfield("simulate tuned.yaml run.yaml --profile console").status, 0);
    EXPECT_THAT(readFile(folder / "tuned.yaml"), ::testing::AllOf(HasSubstr(profiles), HasSubstr("rings: [2]")));
}

} // namespace
} // namespace farfield::testing
