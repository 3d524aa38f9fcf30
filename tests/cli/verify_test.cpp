#include "support/files.h"

#include <gmock/gmock.h>
#include <nlohmann/json.hpp>

namespace farfield::testing {
namespace {

using ::testing::HasSubstr;

class Verify : public ::testing::Test {
protected:
    Outcome farfield(const std::string& arguments) const {
        return runIn(folder, "'" FARFIELD_PROGRAM "' " + arguments);
    }

    /// One grouping of 12 by 12 cells of 64 m, and a fast player `p` with the blueprint `b`.
    static std::string landOf(const std::string& lods, const std::string& blueprint, const std::string& rest) {
        return "groupings:\n  - {name: land, grid: &grid {rows: {count: 12, size: 64}, columns: {count: 12, size: "
               "64}}, "
               "lods: " +
               lods + "}\n" + rest + "\nblueprints: [{name: b, " + blueprint +
               "}]\n"
               "players:\n  - {name: p, position: [100, 0, 100], top_speed: 200, blueprints: {land: b}}\n";
    }

    /// Verifies a world, and sees that the status agrees with the verdict and that each witness fails.
    void verify(const std::string& world, const std::string& more = "") {
        folder.write("world.yaml", "format: farfield-world/1\n" + world);
        const Outcome outcome = farfield("verify world.yaml --json " + more);
        verdict = nlohmann::json::parse(outcome.out);
        EXPECT_EQ(outcome.status, verdict["passed"] == true ? 0 : 3);
        for (const nlohmann::json& each : verdict["checks"]) {
            ASSERT_EQ(each["witness"].is_string(), each["result"] == "failed" && each["kind"] != "content");
            if (each["witness"].is_string()) {
                folder.write("witness.yaml", each["witness"].get<std::string>());
                const std::string profile =
                    each["profile"].is_string() ? " --profile " + each["profile"].get<std::string>() : "";
                EXPECT_EQ(farfield("simulate world.yaml witness.yaml" + profile).status, 3) << each;
            }
        }
    }

    nlohmann::json check(const std::string& kind, const nlohmann::json& profile = nullptr) const {
        for (const nlohmann::json& each : verdict["checks"]) {
            if (each["kind"] == kind && each["profile"] == profile) {
                return each;
            }
        }
        throw std::runtime_error("there is no check of " + kind);
    }

    ScratchFolder folder;
    nlohmann::json verdict;
};

TEST_F(Verify, ProvesAWorldWithRoomToSpareAndSaysWhatItAssumed) {
    verify(landOf("[{bytes: 1000}]", "rings: [1]", "budget: {memory: 20000}") + "  - {name: q}\n");
    EXPECT_EQ(verdict["format"], "farfield-verdict/1");
    EXPECT_EQ(verdict["passed"], true);
    EXPECT_EQ(check("content")["result"], "proved");
    EXPECT_EQ(check("memory")["result"], "proved");
    EXPECT_EQ(check("memory")["value"], 13000) << "nine cells and four cancelled loads";
    EXPECT_EQ(check("holes")["result"], "tested");
    EXPECT_EQ(verdict["checks"].size(), 7U);
    EXPECT_EQ(
        verdict["assumed"],
        (nlohmann::json{"The world names no storage, so it is sata-ssd.", "The world names no tick, so it is 0.016 s.",
                        "'q' has no top_speed, so it goes at 30 m/s.", "'q' has no blueprint, so it needs no ground.",
                        "Each player is alone in the world. To check several together, give a scenario."}));
}

TEST_F(Verify, FindsWhatOnlyAMovingPlayerNeeds) {
    verify(landOf("[{bytes: 1000}]", "rings: [1], look_ahead: 1 s", "budget: {memory: 14000}") +
           "  - {name: other, position: [700, 0, 700], blueprints: {}}\n");
    EXPECT_EQ(check("memory")["result"], "failed");
    EXPECT_GE(check("memory")["value"], 18000);
    EXPECT_EQ(check("memory")["limit"], 14000);
    EXPECT_THAT(check("memory")["witness"].get<std::string>(), HasSubstr("remove: other"));
}

TEST_F(Verify, FindsTheCornerOfACellFromWhichRangesTakeInMost) {
    verify(landOf("[{bytes: 1000}]", "ranges: [66]", "budget: {memory: 15000}"));
    EXPECT_EQ(check("memory")["result"], "failed");
    EXPECT_GE(check("memory")["value"], 16000);
}

TEST_F(Verify, FindsWhatATriggerLoads) {
    verify(landOf("[{bytes: 1000}]", "rings: [1]", R"(budget: {memory: 20000}
regions: [{name: inn, cells: [{grouping: land, rows: 1..2, columns: 1..8}]}]
triggers: [{name: door, box: {min: [600, 30, 600], max: [601, 31, 601]}, load: [inn]}])"));
    EXPECT_EQ(check("memory")["result"], "failed");
    EXPECT_GE(check("memory")["value"], 25000);
}

TEST_F(Verify, FindsWhatTwoTriggersLoadWhereOnlyTheMarginOfOneReachesTheOther) {
    verify(landOf("[{bytes: 1000}]", "rings: [1]", R"(budget: {memory: 40000}
regions:
  - {name: inn, cells: [{grouping: land, rows: 1..2, columns: 1..10}]}
  - {name: mill, cells: [{grouping: land, rows: 3..4, columns: 1..10}]}
triggers:
  - {name: a, box: {min: [100, 0, 700], max: [102, 1, 702]}, margin: 600, load: [inn]}
  - {name: b, box: {min: [690, 0, 600], max: [692, 1, 602]}, load: [mill]})"));
    EXPECT_EQ(check("memory")["result"], "failed");
    EXPECT_EQ(farfield("analyze world.yaml --player p").status, 3);
}

TEST_F(Verify, WalksAPlayerThatOnlyATriggerGivesABlueprint) {
    verify(R"(budget: {frame_time: 4 ms}
groupings:
  - name: caves
    grid: {rows: {count: 40, size: 64}, columns: {count: 40, size: 64}}
    lods: [{overrides: [{rows: 7, columns: 31, disk_bytes: 9 GB}, {rows: 33, columns: 9, attach_time: 50 ms}]}]
blueprints: [{name: b, rings: [1]}]
triggers: [{name: inside, box: {min: [-9, -9, -9], max: [3000, 9, 3000]}, blueprints: {caves: b}}]
players: [{name: p, top_speed: 100}]
)");
    EXPECT_EQ(check("holes")["result"], "failed");
    EXPECT_EQ(check("frames")["value"], 0.05);
    EXPECT_THAT(farfield("analyze world.yaml --player p").out, HasSubstr("9 MiB"));
}

TEST_F(Verify, TriesEverySettingOfTheSwitches) {
    verify(landOf("[{bytes: 1000}]", "rings: [1]",
                  R"(  - {name: fire, grid: *grid, when: {town: burnt, time: night}, lods: [{}]}
budget: {memory: 20000}
switches: [{name: town, values: [whole, burnt]}, {name: time, values: [day, night]}]
regions: [{name: fires, load_at_start: true, cells: [{grouping: fire, rows: 1, columns: 1}]}])"));
    EXPECT_EQ(check("memory")["result"], "failed");
}

TEST_F(Verify, AHardBudgetFailsOnlyIfItDegradesTheGround) {
    verify(landOf("[{bytes: 1000}, {bytes: 10}]", "rings: [1, 2]", R"(budget: {hard: true, memory: 6000}
profiles: [{name: tight}, {name: tiny, budget: {memory: 900}}])"));
    EXPECT_EQ(check("memory", "tight")["result"], "tested");
    EXPECT_EQ(check("memory", "tiny")["result"], "failed");
}

TEST_F(Verify, NamesThePlaceWhereAHardBudgetDegradesTheGroundAndNotWhereItFirstActs) {
    verify(landOf("[{bytes: 1000, overrides: [{rows: 9, columns: 9, bytes: 7000}]}, {bytes: 10}]", "rings: [1, 2]",
                  "budget: {hard: true, memory: 6000}"));
    const nlohmann::json position = check("memory")["position"];
    EXPECT_NEAR(position[0], 544, 32);
    EXPECT_NEAR(position[2], 544, 32);
}

TEST_F(Verify, AdvisesMoreReleasesWhereTheyFallBehind) {
    verify(landOf("[{bytes: 1000}]", "rings: [2]",
                  "budget: {memory: 40000, releases: 1}\nprofiles: [{name: slow, tick: 100 ms}]"));
    EXPECT_THAT(check("memory", "slow")["advice"][0].get<std::string>(), HasSubstr("releases in an update"));
}

TEST_F(Verify, AdviceAboutRingsAllowsForTheRangeScaleThatComesAfterIt) {
    const auto withRing = [this](const std::string& ring) {
        verify(
            R"(groupings: [{name: land, grid: {rows: {count: 12, size: 64}, columns: {count: 12, size: 64}}, lods: [{}]}]
budget: {loads: 1024}
profiles: [{name: far, range_scale: 0.25, storage: {latency: 9 s}}]
players: [{name: p, top_speed: 10, blueprints: {land: b}}]
blueprints: [{name: b, look_ahead: 8 s, rings: [)" +
            ring + "]}]");
        return check("holes", "far");
    };
    const std::string advice = withRing("1")["advice"].dump();
    EXPECT_THAT(advice, HasSubstr("widen the rings by 4 cells"));
    EXPECT_THAT(advice, ::testing::Not(HasSubstr("lengthen"))) << "a ring of 2 is still 1 at that scale";
    EXPECT_EQ(withRing("5")["result"], "tested");
}

TEST_F(Verify, FlipsSeveralSwitchesInOneUpdate) {
    std::string groupings;
    for (const char* when : {"s: x", "s: z", "t: x", "t: y"}) {
        groupings += std::string("  - {name: '") + when + "', when: {" + when +
                     "}, grid: {rows: {count: 4, size: 64}, columns: {count: 4, size: 64}}, lods: [{bytes: 0, "
                     "overrides: [{rows: 2, columns: 2, bytes: 1000}]}]}\n";
    }
    verify("groupings:\n" + groupings + R"(budget: {memory: 3500}
switches: [{name: s, values: [x, y, z]}, {name: t, values: [x, y]}]
blueprints: [{name: b, rings: [1]}]
players: [{name: p, top_speed: 200, blueprints: {'s: x': b, 's: z': b, 't: x': b, 't: y': b}}])");
    EXPECT_EQ(check("memory")["value"], 4000);
}

TEST_F(Verify, FindsTheCornerAtWhichAnAttachAndADetachShareAnUpdate) {
    verify(R"(budget: {frame_time: 2 ms}
groupings:
  - name: land
    grid: {rows: {count: 32, size: 100}, columns: {count: 32, size: 100}}
    lods: [{overrides: [{rows: 27, columns: 9, detach_time: 1.5 ms}, {rows: 29, columns: 11, attach_time: 1.5 ms}]}]
blueprints: [{name: b, rings: [1]}]
players: [{name: p, top_speed: 20, blueprints: {land: b}}])");
    EXPECT_EQ(check("frames")["value"], 0.003);
}

TEST_F(Verify, BlamesAHoleOnWhatIsSlowestToRead) {
    verify(landOf("[{bytes: 1 MiB, overrides: [{rows: 7, columns: 9, bytes: 1 KiB, disk_bytes: 3 GiB}]}]", "rings: [1]",
                  ""));
    EXPECT_THAT(check("holes")["heaviest"].get<std::string>(), HasSubstr("row 7, column 9, with 3 GiB to read"));
}

TEST_F(Verify, AdvisesNothingThatBreaksAnotherLimitOfTheScenario) {
    const std::filesystem::path rally = sourceFolder() / "projects/rally";
    const std::string out =
        farfield("verify '" + (rally / "world.yaml").string() + "' '" + (rally / "stage.yaml").string() + "'").out;
    EXPECT_THAT(out, HasSubstr("(coarse_time is over too), on network storage"));
    EXPECT_THAT(out, HasSubstr("go at most 27.5 m/s")) << "41.3 closes the hole, but is over the memory budget";
}

TEST_F(Verify, AdvisesNothingAgainstHolesThatBreaksTheMemoryBudget) {
    verify(landOf("[{bytes: 1000}]", "rings: [0]", "budget: {memory: 3500, loads: 2}"));
    EXPECT_EQ(check("memory")["result"], "proved");
    EXPECT_THAT(check("holes")["advice"].dump(), ::testing::Not(HasSubstr("look_ahead")));
}

TEST_F(Verify, FindsHolesAtBendsWhereStraightRunsHaveNone) {
    verify(R"(groupings:
  - name: land
    grid: {rows: {count: 48, size: 128}, columns: {count: 48, size: 128}}
    lods: [{bytes: 6 MiB, overrides: [{rows: 23..25, columns: 23..25, bytes: 40 MiB}]}]
blueprints: [{name: b, rings: [1], look_ahead: 20 s, cushion: 8}]
profiles: [{name: streamed, storage: network, tick: 200 ms}]
players: [{name: p, position: [2542, 0, 3280], top_speed: 16.1, blueprints: {land: b}}]
)");
    EXPECT_EQ(check("holes", "streamed")["result"], "failed");
}

TEST_F(Verify, FindsWhatTakesALongRouteToBuildUp) {
    for (const char* name : {"pool-and-trigger", "endless-trigger", "slow-releases", "view-cone", "full-disk",
                             "two-turns", "lagging-releases"}) {
        const std::filesystem::path world = sourceFolder() / "tests/worlds/false-passes" / name / "world.yaml";
        EXPECT_EQ(farfield("verify '" + world.string() + "'").status, 3) << name;
    }
}

TEST_F(Verify, GoesByEachProfilesTick) {
    const std::string world = landOf("[{bytes: 1000}]", "rings: [1]", R"(budget: {attaches: 1}
profiles: [{name: fast}, {name: slow, tick: 400 ms}])");
    verify(world);
    EXPECT_EQ(check("holes", "fast")["result"], "tested");
    EXPECT_EQ(check("holes", "slow")["result"], "failed");
    verify(world, "--profile fast");
    EXPECT_EQ(verdict["passed"], true);
    EXPECT_THAT(farfield("verify world.yaml --profile fats").err, HasSubstr("did you mean 'fast'?"));
}

TEST_F(Verify, FindsTheOneCellThatTakesMoreThanAFrame) {
    verify(landOf("[{attach_time: 1 ms, overrides: [{rows: 3, columns: 10, attach_time: 5 ms}]}]", "rings: [1]",
                  "budget: {frame_time: 2 ms}"));
    EXPECT_EQ(check("frames")["result"], "failed");
    EXPECT_EQ(check("frames")["value"], 0.005);
}

TEST_F(Verify, HoldsAScenarioWithoutLimitsToTheWorldsBudget) {
    folder.write("town.yaml", "format: farfield-scenario/1\nsteps: [{load_region: town}, settle]\n");
    verify(
        landOf(
            "[{bytes: 1000}]", "rings: [1]",
            "budget: {memory: 20000}\nregions: [{name: town, cells: [{grouping: land, rows: 9..12, columns: 9..12}]}]"),
        "town.yaml");
    EXPECT_EQ(check("memory")["result"], "proved");
    EXPECT_EQ(check("scenario")["result"], "failed");
    EXPECT_EQ(check("scenario")["value"], 25000);

    const Outcome run = farfield("simulate world.yaml town.yaml");
    EXPECT_EQ(run.status, 0);
    EXPECT_THAT(run.err, HasSubstr("the run's peak of 24.4 KiB is over the memory budget of 19.5 KiB"));

    for (int again = 0; again < 2; ++again) {
        EXPECT_EQ(farfield("verify world.yaml town.yaml --witnesses out").status, 3);
    }
    EXPECT_EQ(farfield("simulate world.yaml out/1-town-scenario.yaml").status, 3);
}

TEST_F(Verify, NamesThePlaceWhatWeighsMostThereAndWhatWouldHelp) {
    verify(landOf(
        "[{bytes: 1000, overrides: [{rows: 9, columns: 9, bytes: 9000}]}]", "rings: [1], look_ahead: 1 s",
        "budget: {memory: 24000}\nregions: [{name: town, cells: [{grouping: land, rows: 4..12, columns: 4..12}]}]"));
    const nlohmann::json memory = check("memory");
    EXPECT_THAT(memory["place"].get<std::string>(), HasSubstr("the region 'town'"));
    EXPECT_THAT(memory["heaviest"].get<std::string>(), HasSubstr("led by 8.8 KiB in row 9, column 9"));
    EXPECT_THAT(memory["advice"][0].get<std::string>(), HasSubstr("look_ahead"));
    EXPECT_THAT(memory["message"].get<std::string>(), HasSubstr(". On this route it would help to "));
    EXPECT_GT(memory["time"], 0);
}

TEST_F(Verify, WritesOnePageInWhichNamesStayText) {
    folder.write("world.yaml", "format: farfield-world/1\nname: '<script>alert(1)</script>'\n" +
                                   landOf("[{bytes: 1000, assets: ['a<b>&\"c']}]", "rings: [1]",
                                          "budget: {memory: 9000}\nassets: [{name: 'a<b>&\"c', bytes: 500}]"));
    for (int again = 0; again < 2; ++again) {
        EXPECT_EQ(farfield("verify world.yaml --html page.html").status, 3);
    }
    const std::string page = readFile(folder / "page.html");
    EXPECT_THAT(page, HasSubstr("&#60;script&#62;alert(1)"));
    EXPECT_THAT(page, HasSubstr("<td>a&#60;b&#62;&#38;&#34;c "));
    EXPECT_THAT(page, HasSubstr("<path fill=\"#ff3ceb\"")) << "the colour of what is over the budget";
    for (const char* outside : {"<script", "a<b>", "src=", "href=", "url("}) {
        EXPECT_THAT(page, ::testing::Not(HasSubstr(outside)));
    }
    folder.write("index.html", "<!DOCTYPE html><p>mine");
    EXPECT_THAT(farfield("verify world.yaml --html index.html").err, HasSubstr("holds something else"));

    folder.write("world.yaml", "format: farfield-world/1\ngroupings: 3");
    EXPECT_EQ(farfield("verify world.yaml --html page.html").status, 3);
    EXPECT_THAT(readFile(folder / "page.html"), HasSubstr("world.yaml: content"));
}

TEST_F(Verify, AndAnalyzeAndTuneNameMissingChunkFiles) {
    std::filesystem::create_directory(folder / "chunks");
    folder.write("chunks/1_1.bin", "x");
    verify(R"(groupings:
  - {name: land, grid: {rows: [9, 9], columns: [9, 9]}, source: {kind: files, folder: chunks, pattern: '{row}_{column}.bin'}, lods: [{}]}
blueprints: [{name: b, rings: [1]}]
players: [{name: p, blueprints: {land: b}}]
)");
    EXPECT_THAT(check("content")["message"].get<std::string>(), HasSubstr("3 chunk sets lack a file"));
    for (const char* command : {"analyze world.yaml --player p --storage hdd", "tune world.yaml"}) {
        const Outcome outcome = farfield(command);
        EXPECT_EQ(outcome.status, 1) << command;
        EXPECT_THAT(outcome.err, HasSubstr("3 chunk sets lack a file"));
    }
}

TEST_F(Verify, NeverPassesWhatItCouldNotCheck) {
    verify(landOf("[{bytes: many}]", "rings: [1]", ""));
    EXPECT_EQ(check("content")["result"], "failed");
    verify(landOf("[{}]", "rings: [1]", ""), "missing.yaml");
    EXPECT_EQ(verdict["passed"], false);

    folder.write("world.yaml",
                 "format: farfield-world/1\ngroupings: [{name: a, grid: {rows: [9], columns: [9]}, lods: [{}]}]");
    const Outcome empty = farfield("verify world.yaml");
    EXPECT_EQ(empty.status, 1);
    EXPECT_THAT(empty.err, HasSubstr("there is nothing to verify"));
}

} // namespace
} // namespace farfield::testing
