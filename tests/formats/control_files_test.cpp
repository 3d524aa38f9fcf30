#include "farfield/authoring/export.h"
#include "farfield/authoring/rewrite.h"
#include "farfield/editing/properties.h"
#include "farfield/editing/structure.h"
#include "farfield/world/set_catalog.h"
#include "support/controls_world.h"
#include "support/random_edits.h"
#include "support/required.h"

#include <gmock/gmock.h>
#include <nlohmann/json.hpp>

namespace farfield::testing {
namespace {

using namespace std::chrono_literals;

World validWorldIn(const std::string& text) {
    Document document = Document::parse(text, "w.yaml");
    World world = required(document.readWorld());
    EXPECT_TRUE(document.diagnostics().empty()) << document.diagnostics().front().text();
    return world;
}

Result<Export> exportOfText(const std::string& text, const ExportRequest& request = {"out.json"}) {
    Document document = Document::parse(text, "w.yaml");
    const World world = required(document.readWorld());
    return exportOf(document, world, request);
}

TEST(ControlFiles, ReadEveryKey) {
    const World world = validWorldIn(controlsWorld());
    EXPECT_EQ(world.budget, (Budget{.memory = 512 << 20, .hard = true, .releases = 16, .frameTime = 2ms}));
    EXPECT_EQ(world.profiles,
              (std::vector<Profile>{{"console", {256 << 20, 2}, Storage{StoragePreset::hdd}, 33ms, 0.75},
                                    {"pc", {.hard = false}, Storage{StoragePreset::nvme, 1ms}}}));
    EXPECT_EQ(world.switches[0].startValue(), "whole");
    EXPECT_EQ(world.groupings[0].priority, 5);
    const Grouping& terrain = world.groupings[1];
    EXPECT_TRUE(terrain.fallback);
    EXPECT_EQ(terrain.after, std::vector<std::string>{"collision"});
    const Grid grid(world, terrain);
    const SetCatalog sets(world, terrain, grid);
    EXPECT_EQ(sets.spec(1, {1, 1}).attachTime, 1500us);
    EXPECT_EQ(sets.spec(1, {1, 1}).detachTime, 200us);
    EXPECT_EQ(sets.spec(1, {7, 7}).attachTime, 3ms);
    EXPECT_EQ(sets.spec(1, {7, 7}).detachTime, 1ms);
    EXPECT_EQ(world.groupings[2].lods[0].objectTime, 10us);
    EXPECT_EQ(world.groupings[2].when,
              (std::vector<SwitchCondition>{{"lamps", {"on"}}, {"village", {"burning", "ruined"}}}));
    EXPECT_EQ(world.blueprints[1].view, (ViewCone{100, 0.25}));
    EXPECT_EQ(world.triggers[0], (Trigger{"inn-door",
                                          {{600, 0, 880}, {610, 4, 890}},
                                          10,
                                          {"hero"},
                                          {"inn"},
                                          {"cellar"},
                                          {{"ruins", ""}, {"terrain", "indoors"}}}));
    EXPECT_EQ(world.players[0].heading, 90);
    EXPECT_EQ(world.players[0].topSpeed, 12);
    EXPECT_EQ(world.players[0].priority, 2);
    EXPECT_EQ(world.keepAlives[0].priority, -1);
    EXPECT_EQ(validWorldIn(rewrite("", world).bytes), world);
}

TEST(ControlFiles, KeepValuesThatLookLikeFlagsOrNumbersAsText) {
    std::string text = controlsWorld();
    std::erase(text, '"');
    EXPECT_EQ(validWorldIn(text), validWorldIn(controlsWorld()));
    EXPECT_EQ(nlohmann::json::parse(exportOfText(text)->text)["switches"][1].dump(),
              R"({"name":"lamps","start":"on","values":["off","on","1","true"]})");
}

TEST(ControlFiles, ExportAllThatTheEngineNeeds) {
    const World world = validWorldIn(controlsWorld());
    for (const char* file : {"out.json", "out.yaml"}) {
        const World read = validWorldIn(exportOfText(controlsWorld(), {file})->text);
        EXPECT_EQ(read.budget, world.budget);
        EXPECT_EQ(read.triggers, world.triggers);
        EXPECT_EQ(read.blueprints, world.blueprints);
        EXPECT_EQ(read.keepAlives, world.keepAlives);
        EXPECT_EQ(read.switches[0].start, "whole");
        EXPECT_EQ(read.switches[1], world.switches[1]);
        for (std::size_t index = 0; index < world.groupings.size(); ++index) {
            const auto keysOf = [index](const World& any) {
                const Grouping& grouping = any.groupings[index];
                const LodGroup& lod = grouping.lods[0];
                return std::tie(grouping.when, grouping.after, grouping.priority, grouping.fallback, lod.attachTime,
                                lod.detachTime, lod.objectTime);
            };
            EXPECT_TRUE(keysOf(read) == keysOf(world)) << index;
        }
        EXPECT_EQ(read.groupings[1].lods[0].overrides.back().attachTime, 3ms);
        Player hero = world.players[0];
        hero.topSpeed.reset();
        EXPECT_EQ(read.players[0], hero);
        EXPECT_TRUE(read.profiles.empty());
    }
    EXPECT_EQ(nlohmann::json::parse(exportOfText(controlsWorld())->text)["switches"][0]["x-quest"], 7);
}

TEST(ControlFiles, RequireAFeatureOnlyWhereItIsUsed) {
    const auto exported = [](const std::string& grouping, const std::string& player, const std::string& rest) {
        return exportOfText(
                   "format: farfield-world/1\ngroupings: [{name: land, grid: {rows: [9], columns: [9]}, lods: [{}]" +
                   grouping + "}]\nplayers: [{name: hero" + player + "}]\n" + rest)
            ->text;
    };
    const auto features = [](const std::string& text) { return nlohmann::json::parse(text)["requires"].dump(); };
    const std::string plain = exported("", "", "");
    EXPECT_EQ(features(plain), "null");
    EXPECT_EQ(exported(", priority: 0, after: [], when: {}", ", heading: 0, top_speed: 9",
                       "budget: {hard: false}\ntriggers: []\nprofiles: [{name: a, budget: {releases: 1}}]"),
              plain);
    EXPECT_EQ(features(exported("", "", "budget: {memory: 1 GiB, hard: true}")), R"(["hard_budget"])");
    EXPECT_EQ(features(exported("", "", "budget: {releases: 1}")), R"(["frames"])");
    EXPECT_EQ(features(exported(", fallback: true", "", "")), R"(["order"])");
    EXPECT_EQ(features(exported("", ", heading: 5", "")), R"(["facing"])");
    EXPECT_EQ(features(exported(", when: {x-ray: a}", "", "switches: [{name: x-ray, values: [a]}]")),
              R"(["switches"])");
    EXPECT_EQ(features(exported("", "", "triggers: [{name: a, box: {min: [0, 0, 0], max: [1, 1, 1]}}]")),
              R"(["triggers"])");
}

TEST(ControlFiles, ExportWithAProfileApplied) {
    const World console = validWorldIn(exportOfText(controlsWorld(), {.file = "out.json", .profile = "console"})->text);
    EXPECT_EQ(console.budget,
              (Budget{.memory = 256 << 20, .loads = 2, .hard = true, .releases = 16, .frameTime = 2ms}));
    EXPECT_THAT(console.blueprints[1].ranges, ::testing::ElementsAre(150, 675));
    EXPECT_TRUE(console.profiles.empty());
    EXPECT_THAT(exportOfText(controlsWorld(), {.file = "out.json", .profile = "pc"})->text,
                ::testing::Not(::testing::HasSubstr("hard")));
    EXPECT_THAT(exportOfText(controlsWorld(), {.file = "out.json", .profile = "PC"}).error().message,
                ::testing::HasSubstr("did you mean 'pc'?"));
}

TEST(ControlFiles, ExportOfSomeRegionsKeepsTriggersToThose) {
    const World read = validWorldIn(exportOfText(controlsWorld(), {"out.json", std::vector<std::string>{"inn"}})->text);
    Trigger door = validWorldIn(controlsWorld()).triggers[0];
    door.preload.clear();
    EXPECT_EQ(read.triggers, std::vector{door});
}

TEST(ControlFiles, ExportWarnsOfWhatTriggersLose) {
    const auto warningsOf = [](const std::optional<std::vector<std::string>>& regions) {
        return exportOfText(
                   "format: farfield-world/1\ngroupings: [{name: land, grid: {rows: [9], columns: [9]}, lods: [{}]}]\n"
                   "regions: [{name: a, cells: []}, {name: b, cells: []}]\ntriggers:\n"
                   "- {name: both, box: &box {min: [0, 0, 0], max: [1, 1, 1]}, load: [a], preload: [b]}\n"
                   "- {name: first, box: *box, load: [a]}\n- {name: second, box: *box, load: [b]}\n",
                   {"out.json", regions})
            ->warnings;
    };
    EXPECT_TRUE(warningsOf(std::nullopt).empty());
    EXPECT_THAT(warningsOf(std::vector<std::string>{"a"}),
                ::testing::ElementsAre(::testing::StartsWith("the trigger 'both' loses 'b';"),
                                       ::testing::StartsWith("the trigger 'second' is left out with 'b';")));
}

TEST(ControlFiles, SaveAProfileWithoutALimitThatItNoLongerHas) {
    for (const std::string budget : {"{memory: 1 MiB}", "{memory: 1 MiB, loads: 2}", "\n      memory: 1 MiB", "*small",
                                     "{<<: *small}", "{<<: *small, attaches: 3}", "{<<: *small, memory: 3 MiB}"}) {
        Design design = designFrom(
            "format: farfield-world/1\ngroupings: [{name: land, grid: {rows: [9], columns: [9]}, lods: [{}]}]\n"
            "budget: &small {memory: 2 MiB, loads: 2}\nprofiles:\n  - name: a\n    budget: " +
            budget + "\n");
        design.world.profiles[0].budget.memory.reset();
        const std::string saved = rewrite(*design.source, design.world).bytes;
        EXPECT_EQ(saved.find('~'), std::string::npos) << saved;
        EXPECT_EQ(validWorldIn(saved).profiles, design.world.profiles) << saved;
    }
}

TEST(ControlFiles, SaveOnlyWhatChanged) {
    const auto expectChange = [](const Item& item, const std::string& id, const std::string& typed,
                                 const std::string& from, const std::string& to) {
        Design design = designFrom(controlsWorld());
        ASSERT_TRUE(assignProperty(design, item, id, typed)) << id;
        EXPECT_EQ(rewrite(*design.source, design.world).bytes, controlsWorld(from, to)) << id;
    };
    expectChange({ItemKind::profile}, "storage/preset", "nvme", "storage: hdd", "storage: nvme");
    expectChange({ItemKind::profile}, "storage/own_device", "false", "    storage: hdd\n", "");
    expectChange({ItemKind::profile, 1}, "budget/hard", "true", "hard: false", "hard: true");
    expectChange({ItemKind::worldSwitch}, "values/0/value", "no", "[whole,", "[\"no\",");
    expectChange({ItemKind::grouping, 2}, "when/village/burning", "false", "[burning, ruined]", "ruined");
    expectChange({ItemKind::grouping, 2}, "when/lamps/1", "true", "lamps: \"on\"", R"(lamps: ["on", "1"])");
    expectChange({ItemKind::blueprint}, "view/cone", "true", "rings: [1]", "rings: [1], view: {}");
    expectChange({ItemKind::trigger}, "box/max/y", "6", "[610, 4,", "[610, 6,");
    expectChange({ItemKind::trigger}, "blueprints/terrain", "(none)", "terrain: indoors", "terrain: ~");
    expectChange({ItemKind::trigger}, "blueprints/collision", "(none)", "{ruins: ~", "{collision: ~, ruins: ~");
    expectChange({ItemKind::trigger}, "blueprints/ruins", "(the player's own)", "ruins: ~, ", "");
}

TEST(ControlFiles, KeepCommentsWithItemsThatAreMovedAndRenamed) {
    Design design = designFrom(controlsWorld());
    for (const ItemKind kind : {ItemKind::profile, ItemKind::worldSwitch, ItemKind::trigger}) {
        ASSERT_TRUE(renameItem(design, {kind}, "moved"));
        moveItem(design, {kind}, 1);
    }
    const Rewritten saved = rewrite(*design.source, design.world);
    EXPECT_TRUE(saved.keptAll);
    EXPECT_EQ(validWorldIn(saved.bytes), design.world);
    for (const char* lines :
         {"# the largest\n  # The smallest machine.\n  - name: moved\n",
          "# by night\n  # The main quest.\n  - {name: moved,", "# down\n  # The front door.\n  - name: moved\n"}) {
        EXPECT_THAT(saved.bytes, ::testing::HasSubstr(lines));
    }
}

TEST(ControlFiles, ReadBackAsTheModelThroughRandomEdits) {
    const std::string original = controlsWorld();
    for (unsigned seed = 1; seed <= 30; ++seed) {
        std::mt19937 random(seed);
        Design design = designFrom(original);
        for (int edit = 0; edit < 30; ++edit) {
            editAtRandom(design, random);
            const Rewritten saved = rewrite(original, design.world);
            ASSERT_TRUE(saved.keptAll) << "seed " << seed << ", edit " << edit << '\n' << saved.bytes;
            // Written afresh, mappings are in one order.
            ASSERT_EQ(rewrite("", designFrom(saved.bytes).world).bytes, rewrite("", design.world).bytes)
                << "seed " << seed;
        }
    }
}

} // namespace
} // namespace farfield::testing
