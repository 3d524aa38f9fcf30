#include "farfield/authoring/rewrite.h"
#include "farfield/editing/properties.h"
#include "farfield/editing/structure.h"
#include "farfield/formats/documents.h"
#include "farfield/formats/values.h"
#include "farfield/scenario/scenario_file.h"
#include "support/files.h"
#include "support/random_edits.h"
#include "support/worlds.h"

#include <gmock/gmock.h>

#include <regex>

namespace farfield::testing {
namespace {

using ::testing::HasSubstr;
using ::testing::Not;

std::string commented() {
    return readFile(sourceFolder() / "tests/formats/commented.yaml");
}

std::string saved(const Design& design) {
    const Rewritten result = rewrite(*design.source, design.world);
    EXPECT_TRUE(result.keptAll);
    return result.bytes;
}

std::string replaced(std::string text, const std::string& from, const std::string& to) {
    for (std::size_t at = 0; (at = text.find(from, at)) != std::string::npos; at += to.size()) {
        text.replace(at, from.size(), to);
    }
    return text;
}

/// Choices have no order.
World sortedChoices(World world) {
    for (Player& player : world.players) {
        std::sort(player.blueprints.begin(), player.blueprints.end(),
                  [](const auto& a, const auto& b) { return a.grouping < b.grouping; });
    }
    return world;
}

TEST(Rewrite, ChangesOnlyTheValueThatChanged) {
    const auto expectChange = [](const Item& item, const std::string& id, const std::string& typed,
                                 const std::string& from, const std::string& to) {
        Design design = designFrom(commented());
        ASSERT_TRUE(assignProperty(design, item, id, typed));
        EXPECT_EQ(saved(design), replaced(commented(), from, to)) << id;
    };
    expectChange({}, "budget/memory", "1GiB", "512MiB", "1 GiB");
    expectChange({}, "budget/attaches", "8", "  loads: 04\n", "  loads: 04\n  attaches: 8\n");
    expectChange({}, "endless/rows", "true", "[columns]", "[rows, columns]");
    expectChange({ItemKind::player}, "position/x", "0.3 km", "- 250 ", "- 300 ");
    expectChange({ItemKind::blueprint}, "shape", "circle", "[1, 3], ", "[1, 3], shape: circle, ");
    expectChange({ItemKind::blueprint, 1}, "ranges", "200, 950", "900,", "950,");
    expectChange({ItemKind::region}, "name", "no", "'harbour'", "\"no\"");
    expectChange({ItemKind::lod, 1, 0}, "pool/distance", "6", "distance: 4 ", "distance: 6 ");
    expectChange({ItemKind::lod, 0, 0}, "pool/distance", "5", "pool: *near", "pool: {<<: *near, distance: 5}");
    expectChange({ItemKind::lod, 0, 0}, "bytes", "", "        bytes: 4 MiB\n", "");
}

TEST(Rewrite, AddsChangesAndRemovesASpanBetweenComments) {
    const std::string text = R"(format: farfield-world/1
groupings:
  - name: land
    grid: {rows: {count: 8, size: 10}, columns: {count: 8, size: 10}}
    lods:
      - {name: near, span: 1} # always
      - {name: middle} # hills
      # the horizon
      - name: far
        span: 04 # four by four
      - name: last # inherits
)";
    const auto expectChange = [&text](int lod, std::optional<int> span, const char* from, const char* to) {
        Design design = designFrom(text);
        design.world.groupings[0].lods[lod - 1].span = span;
        EXPECT_EQ(saved(design), replaced(text, from, to));
    };
    expectChange(2, 2, "{name: middle}", "{name: middle, span: 2}");
    expectChange(3, 8, "span: 04", "span: 8");
    expectChange(4, 16, "# inherits\n", "# inherits\n        span: 16\n");
    expectChange(1, std::nullopt, "near, span: 1}", "near}");
}

TEST(Rewrite, KeepsAliasesThatFollowTheirAnchorAndFreesThoseThatMustNot) {
    Design design = designFrom(commented());
    ASSERT_TRUE(renameItem(design, {ItemKind::grouping}, "ground"));
    ASSERT_TRUE(assignProperty(design, {ItemKind::lod, 0, 1}, "bytes", "1 KiB"));
    EXPECT_THAT(saved(design), HasSubstr("{grouping: *land, lod: 1"));
    EXPECT_THAT(saved(design), HasSubstr("- {<<: *far, bytes: 64 KiB}"));

    ASSERT_TRUE(removeItem(design, {ItemKind::grouping}));
    EXPECT_EQ(designFrom(saved(design)).world, design.world) << saved(design);
    EXPECT_THAT(saved(design), HasSubstr("distance: 4   # a little more"));
}

TEST(Rewrite, MovesAndDeletesCommentsWithTheirItems) {
    Design design = designFrom(commented());
    moveItem(design, {ItemKind::region}, 1);
    ASSERT_TRUE(renameItem(design, {ItemKind::region, 1}, "port"));
    EXPECT_THAT(saved(design), HasSubstr("regions:\n  - {name: keep, priority: 5}\n\n  # A comment on its own.\n\n"
                                         "  # Loaded for the opening scene.\n  - name: port\n"));
    ASSERT_TRUE(removeItem(design, {ItemKind::region, 1}));
    EXPECT_THAT(saved(design), Not(HasSubstr("opening scene")));
    EXPECT_THAT(saved(design), HasSubstr("# A comment on its own."));
}

TEST(Rewrite, KeepsTheEncodingAndEachLinesEnd) {
    const auto utf16 = [](const std::string& ascii) {
        std::string raw = "\xFF\xFE";
        for (const char letter : ascii) {
            raw += {letter, '\0'};
        }
        return raw;
    };
    const std::vector<std::function<std::string(const std::string&)>> savers{
        utf16, [](const std::string& text) { return "\xEF\xBB\xBF---\r\n" + replaced(text, "\n", "\r\n"); },
        [](const std::string& text) { return replaced(text, "\n", "\r"); },
        [](const std::string& text) { return replaced(text, "}\n", "}\r\n"); },
        [](const std::string& text) { return text.substr(0, text.size() - 1); }};
    for (const auto& save : savers) {
        Design design = designFrom(save(commented()));
        EXPECT_EQ(saved(design), save(commented()));
        design.world.budget.loads = 9;
        design.world.budget.attaches = 2;
        EXPECT_EQ(saved(design), save(replaced(commented(), "loads: 04", "loads: 9\n  attaches: 2")));
    }
}

TEST(Rewrite, KeepsJsonJson) {
    Design design = designFrom(
        R"({"format": "farfield-world/1", "groupings": [{"name": "a", "grid": {"rows": [1], "columns": [1]}, "lods": [{}]}]})");
    design.world.groupings[0].lods[0] = {.name = "near", .bytes = 2048, .chunks = 2, .lineage = {0}};
    EXPECT_THAT(saved(design), HasSubstr(R"("lods": [{"name": "near", "bytes": "2 KiB", "chunks": 2}]}]})"));
}

TEST(Rewrite, LeavesWhatItCouldNotReadUntilThatIsSet) {
    const std::string faulty = replaced(replaced(commented(), "512MiB", "lots"), "cushion", "cusion");
    Design design = designFrom(faulty);
    design.world.name = "Other";
    EXPECT_EQ(saved(design), replaced(faulty, "\"Commented\"", "Other"));
    design.world.budget.memory = 1024;
    EXPECT_THAT(saved(design), HasSubstr("memory: 1 KiB    # agreed"));
}

TEST(Rewrite, SaysSoWhenUnknownKeysOrUnreadTextHaveToGo) {
    Design own = designFrom(replaced(commented(), "size: 100}", "size: 100, x-why: art}"));
    resizeLine(own.world, {}, 50);
    EXPECT_FALSE(rewrite(*own.source, own.world).keptAll);
    Design undashed = designFrom(commented() + "  name: fire\n");
    ASSERT_TRUE(insertItem(undashed, {ItemKind::keepAlive}));
    EXPECT_FALSE(rewrite(*undashed.source, undashed.world).keptAll);
}

TEST(Rewrite, LetsTwoBranchesEachAddARegion) {
    const ScratchFolder folder;
    folder.write("base.yaml", commented());
    for (const int place : {0, 2}) {
        Design design = designFrom(commented());
        ASSERT_TRUE(insertItem(design, {ItemKind::region, place}));
        ASSERT_TRUE(renameItem(design, {ItemKind::region, place}, place == 0 ? "ours" : "theirs"));
        folder.write(design.world.regions[place].name + ".yaml", saved(design));
    }
    const Outcome merged = runIn(folder, "git merge-file -p ours.yaml base.yaml theirs.yaml");
    Document document = Document::parse(merged.out, {});
    EXPECT_EQ(document.readWorld().value_or(World{}).regions.size(), 4U) << merged.err;
    EXPECT_TRUE(document.valid());
}

TEST(Rewrite, WritesEveryKindOfStep) {
    Design design = designFrom(commented());
    ASSERT_TRUE(insertItem(design, {ItemKind::scenario}));
    design.world.players[0].blueprints.pop_back(); // a spawned player's would come back in another order
    Scenario& scenario = design.scenarios[0].scenario;
    scenario.storage = {StoragePreset::hdd, std::chrono::microseconds(250), {}, 1'500'000, {0.25, 3}};
    scenario.limits.voidTime = Time{0};
    std::string text = rewrite("", scenario).bytes;
    for (std::size_t kind = 0; kind < std::variant_size_v<Step>; ++kind) {
        insertStep(design, {ItemKind::step, 0, static_cast<int>(kind / 2)}, kind);
        text = rewrite(text, scenario).bytes + "# after " + std::to_string(kind) + "\n";
        ASSERT_TRUE(readScenario(Document::parse(text, {}), nullptr) == scenario) << text;
    }
    EXPECT_THAT(text, HasSubstr("# after 0\n"));
    EXPECT_THAT(text, HasSubstr("  - wait: 1 s\n"));
}

TEST(Rewrite, SpellsValuesSoThatTheyReadBack) {
    EXPECT_EQ(formatSize(1536 << 10), "1.5 MiB");
    EXPECT_EQ(formatSize(100'000'000), "100 MB");
    EXPECT_EQ(formatTime(std::chrono::milliseconds(250)), "250 ms");
    std::mt19937_64 random(1);
    for (int round = 0; round < 2000; ++round) {
        const std::uint64_t value = (random() >> (24 + round % 40)) << (round % 7);
        EXPECT_EQ(*parseSize(formatSize(value)), value);
        EXPECT_EQ(*parseTime(formatTime(Time(value))), Time(value));
    }
}

TEST(Rewrite, ReadsBackAsTheModelAndKeepsCommentsThroughRandomEdits) {
    const std::string original = commented();
    std::vector<std::string> keepsakes{"x-owner: {team: world, since: 2019}", "x-ticket: 41", "Folded text,"};
    const std::regex comment("# [^\n]*");
    std::transform(std::sregex_iterator(original.begin(), original.end(), comment), {}, std::back_inserter(keepsakes),
                   [](const std::smatch& match) { return match.str(); });
    for (unsigned seed = 1; seed <= 60; ++seed) {
        std::mt19937 random(seed);
        Design design = designFrom(original);
        bool deleted = false;
        for (int edit = 0; edit < 25; ++edit) {
            Design next = design;
            const bool deletes = editAtRandom(next, random);
            if (deletes && seed % 2 == 0) {
                continue;
            }
            design = next;
            deleted = deleted || deletes;
            const Rewritten result = rewrite(original, design.world);
            ASSERT_TRUE(result.keptAll) << "seed " << seed << ", edit " << edit;
            ASSERT_TRUE(sortedChoices(designFrom(result.bytes).world) == sortedChoices(design.world))
                << "seed " << seed << '\n'
                << result.bytes;
            for (const std::string& keepsake :
                 deleted ? std::vector{keepsakes[0], keepsakes[3], keepsakes.back()} : keepsakes) {
                ASSERT_THAT(result.bytes, HasSubstr(keepsake)) << "seed " << seed << ", edit " << edit;
            }
        }
    }
}

} // namespace
} // namespace farfield::testing
