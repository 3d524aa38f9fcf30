#include "farfield/formats/documents.h"
#include "farfield/formats/values.h"
#include "farfield/scenario/scenario_file.h"
#include "support/worlds.h"

#include <gmock/gmock.h>

namespace farfield::testing {
namespace {

using namespace std::chrono_literals;
using ::testing::ElementsAre;
using ::testing::HasSubstr;
using ::testing::StartsWith;

constexpr const char* land = "format: farfield-world/1\n"
                             "groupings:\n"
                             "  - name: land\n"
                             "    grid: {rows: {count: 8, size: 100}, columns: {count: 8, size: 100}}\n"
                             "    lods: [{}]\n";

std::string changed(const std::string& from, const std::string& to) {
    std::string text = land;
    return text.replace(text.find(from), from.size(), to);
}

std::vector<std::string> messagesOf(const Document& document) {
    std::vector<std::string> messages;
    for (const Diagnostic& diagnostic : document.diagnostics()) {
        messages.push_back(diagnostic.text());
    }
    return messages;
}

std::vector<std::string> worldMessages(const std::string& text) {
    Document document = Document::parse(text, "w.yaml");
    document.readWorld();
    return messagesOf(document);
}

TEST(Values, AreReadAsTheyAreSpelled) {
    EXPECT_EQ(*parseSize("4096"), 4096U);
    EXPECT_EQ(*parseSize("64 kib"), 65'536U);
    EXPECT_EQ(*parseSize("4MiB"), 4U << 20);
    EXPECT_EQ(*parseSize("1.5 GB"), 1'500'000'000U);
    EXPECT_EQ(*parseSize("2 mb"), 2'000'000U);
    EXPECT_EQ(*parseThroughput("100 MB/s"), 100'000'000U);
    EXPECT_EQ(*parseTime("2"), 2s);
    EXPECT_EQ(*parseTime("0.2ms"), 200us);
    EXPECT_EQ(*parseTime("1 MIN"), 60s);
    EXPECT_EQ(*parseInteger("010"), 10);
    EXPECT_EQ(*parseInteger("1e3"), 1000);
    EXPECT_EQ(*parseInteger("9007199254740993"), 9'007'199'254'740'993);
    EXPECT_EQ(*parseNumber("+1.250"), 1.25);
    EXPECT_EQ(*parseRange("-2..4"), (IndexRange{-2, 4}));
    EXPECT_TRUE(parseRange("All")->all);
}

TEST(Values, AreRefusedWhereTheyCouldBeMisread) {
    EXPECT_THAT(parseSize("100 Mb").error().message, HasSubstr("bits"));
    EXPECT_THAT(parseThroughput("1 Gb/s").error().message, HasSubstr("bits"));
    EXPECT_THAT(parseSize("1,5 GB").error().message, HasSubstr("with a point"));
    for (const char* text : {"nan", ".inf", "inf", "1e999", "0x10", "", "1 000", "12 m"}) {
        EXPECT_FALSE(parseNumber(text)) << text;
    }
    EXPECT_FALSE(parseInteger("2.5"));
    EXPECT_FALSE(parseTime("-1 s"));
    EXPECT_FALSE(parseTime("1e30"));
    EXPECT_FALSE(parseThroughput("100 MB"));
    EXPECT_FALSE(parseRange("3-5"));
}

TEST(Worlds, AreReadWithEveryKey) {
    const World world = worldFrom(R"(
name: no
origin: [1, 2, 3]
endless: [Columns]
x-notes: {anything: [goes]}
budget: {memory: 512 MiB, loads: 08, attaches: 3}
groupings:
  - name: terrain
    grid: {axes: XYZ, rows: {count: 32, size: 256}, columns: [256, 512], layers: [9], disabled: [{rows: 1..2, columns: all, layers: 1}]}
    source: {kind: files, folder: chunks, pattern: "{row}.glb", first_index: 0, missing: empty}
    warn_above_cells: 400
    lods:
      - &near {name: near, bytes: 4 MiB, disk_bytes: 1 kB, chunks: 2, resolution: 64,
               pool: {kind: distance, distance: 3, metric: manhattan, interval: 2 s, capacity: 64}}
      - {<<: *near, name: far, overrides: }
blueprints:
  - {name: camera, ranges: [~, 900], shape: circle, cushion: 50, look_ahead: 1.5 s}
regions:
  - {name: harbour, load_at_start: true, priority: -2, cells: [{grouping: terrain, lod: 2, rows: 3..5, columns: 2, layers: all}]}
players:
  - {name: hero, position: [640, 0, 900], blueprints: {terrain: camera}, tracked: [terrain]}
keep_alives:
  - {name: fire, grouping: terrain, position: [7, 8, 9], box: {min: [-1, -1, -1], max: [1, 1, 1]}, margin: 256}
)");
    EXPECT_EQ(world.name, "no");
    EXPECT_EQ(world.origin, (Vec3{1, 2, 3}));
    EXPECT_EQ(world.endless, (EndlessAxes{false, true, false}));
    EXPECT_EQ(world.budget, (Budget{512U << 20, 8, 3}));
    const Grouping& terrain = world.groupings.at(0);
    EXPECT_EQ(terrain.grid, (GridDefinition{Axes::xyz,
                                            {32, 256},
                                            {.each = {256, 512}},
                                            AxisSizes{.each = {9}},
                                            {},
                                            {},
                                            {{{1, 2}, {.all = true}, IndexRange{1, 1}}}}));
    EXPECT_EQ(terrain.source, (Source{.kind = SourceKind::files,
                                      .folder = "chunks",
                                      .pattern = "{row}.glb",
                                      .firstIndex = 0,
                                      .missing = MissingFile::empty}));
    EXPECT_EQ(terrain.warnAboveCells, 400);
    EXPECT_EQ(terrain.lods.at(1),
              (LodGroup{"far", 4U << 20, 1000, 2, 64, "", {PoolKind::distance, 3, Metric::manhattan, 2s, 64}}));
    EXPECT_EQ(world.blueprints.at(0), (Blueprint{"camera", {}, {std::nullopt, 900}, {}, Shape::circle, 50, 1500ms}));
    EXPECT_EQ(world.regions.at(0),
              (Region{"harbour", true, -2, {{{{3, 5}, {2, 2}, IndexRange{.all = true}}, "terrain", 2}}}));
    EXPECT_EQ(world.players.at(0), (Player{"hero", {640, 0, 900}, {{"terrain", "camera"}}, {false, {"terrain"}}}));
    EXPECT_EQ(world.keepAlives.at(0), (KeepAlive{"fire", "terrain", 1, {7, 8, 9}, {{-1, -1, -1}, {1, 1, 1}}, 256}));
}

TEST(Worlds, AreTheSameHoweverTheyWereSaved) {
    const std::string plain = land;
    std::string crlf;
    std::string loneCr;
    std::string utf16 = "\xFF\xFE";
    for (const char letter : plain) {
        crlf += letter == '\n' ? std::string("\r\n") : std::string(1, letter);
        loneCr += letter == '\n' ? '\r' : letter;
        utf16 += std::string{letter, 0};
    }
    const std::optional<World> expected = Document::parse(plain, "w.yaml").readWorld();
    for (const std::string& text : {crlf, loneCr, utf16, "\xEF\xBB\xBF" + plain, "---\n" + plain + "...\n",
                                    plain + "---\n", plain + "regions:\n", plain + "budget: {memory: ~}"}) {
        Document document = Document::parse(text, "w.yaml");
        EXPECT_EQ(document.readWorld(), expected);
        EXPECT_THAT(messagesOf(document), ElementsAre());
    }
}

struct Fault {
    std::string text;
    std::string place;
    std::string cause;
};

std::vector<Fault> worldFaults() {
    const std::string base = land;
    std::string bomb = base + "x-0: &a0 [1, 1, 1, 1, 1, 1, 1, 1]\n";
    for (int level = 1; level < 9; ++level) {
        const std::string alias = "*a" + std::to_string(level - 1) + ", ";
        bomb += "x-" + std::to_string(level) + ": &a" + std::to_string(level) + " [";
        for (int copy = 0; copy < 8; ++copy) {
            bomb += alias;
        }
        bomb += "1]\n";
    }
    return {
        {"", "1:1: error", "empty"},
        {changed("world/1", "world/2"), "1:9: error", "newer"},
        {changed("world/1", "scenario/1"), "1:9: error", "this is a scenario"},
        {base + "budget: {memroy: 1 GB}", "6:10: error", "did you mean 'memory'?"},
        {base + "budget: {memory: }", "6:10: error", "has no value"},
        {base + "regions: [{name: r, cells: [{grouping: land, rows: 4611686018427387000..4611686018427387200, columns: "
                "1..20000}]}]\nendless: [rows]",
         "6:28: error", "4 million"},
        {changed("lods", "lod"), "5:5: error", "did you mean 'lods'?"},
        {base + "name: a\nname: b", "7:1: error", "duplicate key 'name', first given on line 6"},
        {base + "---\nname: b", "7:1: error", "second YAML document"},
        {base + "name: \"open\nbudget: {loads: 1}\n", "6:7: error", "never closed"},
        {changed("    lods", "\tlods"), "5:1: error", "tab"},
        {base + "<<<<<<< HEAD\n", "6:1: error", "merge conflict"},
        {base + "```\n", "6:1: error", "Markdown fence"},
        {"// exported today\n{\n  \"format\": \"farfield-world/1\"\n}", "1:1: error", "not with '//'"},
        {"{\"format\": \"farfield-world/1\", // ours\n\"name\": \"a\"}", "1:32: error", "not with '//'"},
        {changed("name: land", "name:\u00A0land"), "3:10: error", "no-break space"},
        {base + "x-loop: &a [*a]", "6:13: error", "never end"},
        {base + "x-deep: " + std::string(100'000, '['), "6:", "64 deep"},
        {bomb, "13:", "4 million nodes"},
        {changed("size: 100", "size: 100,5"), "4:39: error", "with a point"},
        {changed("size: 100", "size: 0"), "4:35: error", "at least 0.001 m"},
        {changed("count: 8", "count: 65537"), "4:26: error", "limit of 65536"},
        {changed("count: 8", "count: many"), "4:26: error", "whole number"},
        {changed("{rows", "{axes: xyz, rows"), "4:11: error", "needs 'layers'"},
        {changed("[{}]", "[{chunks: 257}]"), "5:21: error", "limit of 256"},
        {changed("[{}]", "[{pool: {kind: lru}}]"), "5:19: error", "needs 'capacity'"},
        {changed("[{}]", "[{pool: {kind: fifo}}]"), "5:26: error", "none, lru or distance"},
        {base + "origin: [0, 2e12, 0]", "6:9: error", "10^12"},
        {base + "blueprints: [{name: b, rings: [1], ranges: [1]}]", "6:14: error", "exactly one"},
        {base + "blueprints: [{name: b, rings: [1000]}]", "6:14: error", "4 million"},
        {base + "blueprints: [{name: b, rings: [1, 2]}]\nplayers: [{name: a, blueprints: {land: b}}]", "7:40: error",
         "no LOD 2"},
        {base + "blueprints: [{name: b, rings: [1], shape: diamond, cushion: 1}]", "6:61: warning", "stand on nothing"},
        {base + "regions: [{name: r, cells: [{grouping: lands, rows: 1, columns: 1}]}]", "6:40: error",
         "did you mean 'land'?"},
        {base + "regions: [{name: r, cells: [{grouping: land, rows: 5..3, columns: 1}]}]", "6:52: error", "write 3..5"},
        {base + "players: [{name: a}]\nkeep_alives: [{name: a, grouping: land}]", "7:22: error", "names must differ"},
        {base + "  - {name: b, lods: [{}], grid: {rows: [1], columns: [7]}}\nendless: [columns]", "6:33: warning",
         "drift apart"},
    };
}

TEST(Worlds, WithAFaultGetOneMessageWithItsPlaceAndCause) {
    for (const Fault& fault : worldFaults()) {
        EXPECT_THAT(worldMessages(fault.text),
                    ElementsAre(AllOf(StartsWith("w.yaml:" + fault.place), HasSubstr(fault.cause))));
    }
}

TEST(Worlds, WithSeveralFaultsGetThemAllInOneRun) {
    EXPECT_THAT(worldMessages(changed("size: 100", "size: big") +
                              "budget: {loads: 0}\nplayers: [{name: a, blueprints: {land: b}}]"),
                ElementsAre(StartsWith("w.yaml:4:"), StartsWith("w.yaml:6:"), StartsWith("w.yaml:7:")));
}

TEST(Worlds, PastTheSizeLimitAreNotParsed) {
    EXPECT_THAT(worldMessages(land + std::string(32 << 20, '\n')),
                ElementsAre("w.yaml: error: the file is past the limit of 32 MiB"));
}

TEST(Scenarios, WithAFaultGetOneMessageWithItsPlaceAndCause) {
    const World world = landWith("[{}]", "players: [{name: hero}]\nkeep_alives: [{name: fire, grouping: land}]");
    const std::vector<Fault> faults{
        {"steps: [setle]", "2:9", "did you mean 'settle'?"},
        {"steps: [wait]", "2:9", "needs a value"},
        {"steps: [{wait: 1, snapshot: a}]", "2:9", "one key"},
        {"steps: [wait: 2000 h]", "2:15", "10 million updates"},
        {"steps: [load_region: camp]", "2:22", "no region named 'camp'"},
        {"steps: [remove: hero, move: {name: hero, to: [0, 0, 0]}]", "2:36",
         "no player or keep-alive named 'hero' at this step"},
        {"steps: [spawn_player: {name: fire}]", "2:30", "already"},
        {"steps: [set_blueprint: {name: fire, grouping: land, blueprint: ~}]", "2:31", "only players"},
        {"steps: [travel: {name: hero, speed: 0, through: [[1, 1, 1]]}]", "2:37", "'speed' must be at least"},
        {"steps: [add_users: {grouping: land, rows: 1..3000, columns: 1..3000}]", "2:20", "4 million"},
        {"tick: 0\nsteps: [wait: 1]", "2:7", "more than 0"},
        {"storage: floppy\nsteps: []", "2:10", "hdd, sata-ssd, nvme or network"},
        {"limits: {voidtime: 0}\nsteps: []", "2:10", "did you mean 'void_time'?"},
    };
    for (const Fault& fault : faults) {
        Document document = Document::parse("format: farfield-scenario/1\n" + fault.text, "s.yaml");
        readScenario(document, &world);
        EXPECT_THAT(messagesOf(document),
                    ElementsAre(AllOf(StartsWith("s.yaml:" + fault.place + ": error"), HasSubstr(fault.cause))));
    }
}

} // namespace
} // namespace farfield::testing
