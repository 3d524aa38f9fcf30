#include "farfield/authoring/export.h"

#include "../../core/formats/src/resolved_filter.h"
#include "farfield/authoring/project.h"
#include "farfield/authoring/rewrite.h"
#include "farfield/authoring/schema.h"
#include "farfield/formats/files.h"
#include "farfield/loading/exported_world.h"
#include "farfield/scenario/scenario_file.h"
#include "farfield/simulation/simulation.h"
#include "streaming/model/random_world.h"
#include "support/files.h"
#include "support/worlds.h"

#include <gmock/gmock.h>
#include <nlohmann/json.hpp>

#include <sstream>

namespace farfield::testing {
namespace {

namespace fs = std::filesystem;
using ::testing::HasSubstr;

Result<Export> filesFrom(Document document, const ExportRequest& request) {
    const std::optional<Project> project = openProject(document);
    return project ? exportOf(document, project->world, request) : document.errors();
}

Result<std::string> exportFrom(Document document, const ExportRequest& request) {
    const Result<Export> content = filesFrom(std::move(document), request);
    return content ? Result(content->text) : content.error();
}

std::string reportFrom(Document document, const Scenario& scenario) {
    const std::optional<Project> project = openProject(document);
    if (!project) {
        throw std::runtime_error(document.errors().message);
    }
    std::ostringstream out;
    writeJson(std::get<Report>(simulate(project->world, scenario, project->sources)), out);
    return out.str();
}

nlohmann::json everyKeyExported(const ExportRequest& request = {sourceFolder() / "tests/out.json"}) {
    return nlohmann::json::parse(*exportFrom(Document::open(sourceFolder() / "tests/released/world-1.yaml"), request));
}

TEST(Export, LeavesNothingToInterpret) {
    const nlohmann::json world = everyKeyExported();
    const nlohmann::json& terrain = world["groupings"][0];
    EXPECT_EQ(world["format"], "farfield-export/1");
    EXPECT_EQ(world["budget"]["memory"], 64 << 20);
    EXPECT_EQ(terrain["grid"]["origin"].dump(), "[-512,0,0]");
    EXPECT_EQ(terrain["grid"]["disabled"][0]["columns"].dump(), R"({"max":4,"min":1})");
    EXPECT_EQ(terrain["lods"][1]["bytes"], 9 * 28 + 4 * 24);
    EXPECT_EQ(terrain["lods"][1]["pool"]["interval"], 0.25);
    EXPECT_EQ(world["groupings"][1]["source"]["folder"], "released/chunks");
    EXPECT_EQ(world["players"][0]["name"], "hero");
}

TEST(Export, ResolvesEachCellWithContentOnce) {
    const nlohmann::json regions = everyKeyExported()["regions"];
    ASSERT_EQ(regions[0]["resolved"].size(), 2); // row 1 is disabled, and one cell is listed twice
    EXPECT_EQ(regions[0]["resolved"][1], nlohmann::json::parse(R"({"grouping": "terrain", "lod": 1,
        "cell": {"row": 2, "column": 5, "layer": 1}, "grid_cell": {"row": 2, "column": 1, "layer": 1},
        "bounds": {"min": [768, 0, 256], "max": [1024, 0, 512]}, "bytes": 4194304, "files": []})"));
    EXPECT_EQ(regions[1]["resolved"][0]["files"].dump(), R"(["released/chunks/1/1_0_0_1.bin"])");
}

TEST(Export, CarriesTheUsersOwnKeysWithTheirTypes) {
    const nlohmann::json world = everyKeyExported({"out.json", {{"grotto"}}});
    EXPECT_EQ(world["x-studio"].dump(), R"({"level":7,"shipped":false,"tags":["coast","010"]})");
    EXPECT_EQ(world["groupings"][0]["lods"][0]["overrides"][1]["x-note"], "cliffs");
    ASSERT_EQ(world["regions"].size(), 1);
    EXPECT_EQ(world["regions"][0]["x-quest"], 12);
}

TEST(Export, KeepsTheDigitsOfTheUsersOwnNumbers) {
    const std::string text =
        rewrite("", landWith("[{}]")).bytes + "x-a: [1.10, 123456789012345678901234, 010, 1e3, -.5]\n";
    EXPECT_THAT(*exportFrom(Document::parse(text, "world.yaml"), {"out.json"}),
                HasSubstr("[1.10, 123456789012345678901234, 10, 1000, -0.5]"));
}

TEST(Export, SimulatesAsItsWorldForEverySampleAndCase) {
    const ScratchFolder folder;
    int compared = 0;
    for (const char* root : {"projects", "tests/simulation/cases"}) {
        for (const fs::path& file : fs::recursive_directory_iterator(sourceFolder() / root)) {
            Document document = file.extension() == ".yaml" ? Document::open(file) : Document();
            if (document.kind() == Document::Kind::scenario) {
                const Document world = Document::open(file.parent_path() / "world.yaml");
                const Scenario scenario = readScenario(document, nullptr).value_or(Scenario{});
                const fs::path target = folder / (++compared % 2 == 0 ? "out.json" : "out.yaml");
                const auto [bytes, objects, warnings] = *filesFrom(world, {target});
                folder.write("out.objects", objects);
                EXPECT_EQ(reportFrom(Document::parse(bytes, target), scenario), reportFrom(world, scenario)) << file;
                EXPECT_EQ(*exportFrom(Document::parse(bytes, target), {target}), bytes) << file;
            }
        }
    }
    EXPECT_GT(compared, 25);
}

TEST(Export, SimulatesAsItsWorldOnRandomWorlds) {
    const Scenario walk = scenarioFrom("storage: {throughput: 300 B/s}\nsteps: [wait: 1, travel: {name: p, speed: 90, "
                                       "through: [[400, 100, 300]]}, wait: 3, snapshot: end]");
    EXPECT_TRUE(rc::check([&walk] {
        World world = model::randomWorld();
        world.players.push_back({"p", model::randomPosition(), {{"0", "0"}}});
        for (Override& box : world.groupings[0].lods[0].overrides) {
            box.diskBytes = model::oneIn(2) ? std::optional<Bytes>(model::pick(1, 60)) : std::nullopt;
        }
        const Document document = Document::parse(rewrite("", world).bytes, "world.yaml");
        const Result<std::string> bytes = exportFrom(document, {model::oneIn(2) ? "out.json" : "out.yaml"});
        RC_ASSERT(reportFrom(Document::parse(*bytes, "out"), walk) == reportFrom(document, walk));
    }));
}

TEST(Export, KeepsNamesAsTheyWereTyped) {
    for (const std::string name : {"no", "2024", "1e3", "~", "<b>&amp;</b>", R"(a "b" 'c' \)", "100% {x} %1",
                                   "two\nlines", " padded ", "\u0085\u2028\u00a0", "\U0001F30D 世界", "#: - [x"}) {
        World world = landWith("[{}]");
        world.regions.push_back({name});
        for (const char* file : {"out.json", "out.yaml"}) {
            const Result<std::string> bytes =
                exportFrom(Document::parse(rewrite("", world).bytes, "world.yaml"), {file});
            EXPECT_EQ(parseExport(*bytes, ".")->world.regions.at(0).name, name) << file;
        }
    }
}

TEST(Export, MayBeLargerThanAWorldFile) {
    const World world = landWith(
        "[{}]", "endless: [rows]\nregions: [{name: all, cells: [{grouping: land, rows: 1..800, columns: all}]}]");
    const ScratchFolder folder;
    const std::string bytes =
        *exportFrom(Document::parse(rewrite("", world).bytes, "world.yaml"), {folder / "big.json"});
    ASSERT_GT(bytes.size(), largestFile);
    ASSERT_TRUE(writeExport(folder / "big.json", {bytes}));
    EXPECT_EQ(readExport(folder / "big.json")->world.regions.at(0).cells.at(0).rows.max, 800);
}

TEST(Export, SkipsResolvedCellsButKeepsTheirFaultsAndTheLineNumbers) {
    const World world =
        landWith("[{}]", "regions: [{name: camp, cells: [{grouping: land, rows: 1..9, columns: all}]}]");
    const ScratchFolder folder;
    for (const std::string name : {"out.json", "out.yaml"}) {
        SCOPED_TRACE(name);
        const std::string bytes = *exportFrom(Document::parse(rewrite("", world).bytes, "world.yaml"), {name});
        ASSERT_GT(bytes.size(), 2 * 65'536) << "several blocks";
        std::string filtered = bytes;
        ResolvedFilter().apply(filtered);
        EXPECT_LT(filtered.size() * 10, bytes.size());
        EXPECT_EQ(readExport(folder.write(name, bytes))->world, parseExport(filtered, "")->world);

        const auto faultLine = [&](std::size_t at, const std::string& letters) {
            Document document = Document::open(folder.write(name, std::string(bytes).insert(at, letters)));
            document.readExport();
            return document.valid() ? 0 : document.diagnostics().front().line;
        };
        const auto lineAt = [&bytes](std::size_t at) { return 1 + std::ranges::count(bytes.substr(0, at), '\n'); };
        const std::size_t inEntry = bytes.find(", ", bytes.size() / 2);
        EXPECT_EQ(faultLine(inEntry, "]]"), lineAt(inEntry));
        EXPECT_EQ(faultLine(bytes.rfind("players"), "y"), lineAt(bytes.rfind("players")));
    }
}

TEST(Export, InUtf16KeepsCharactersOutsideTheBasicPlaneAndRefusesHalfOfOne) {
    const auto nameIn = [](const std::u16string& name) {
        const std::u16string text = u"\uFEFF"
                                    "format: farfield-export/1\n"
                                    "groupings: [{name: a, grid: {rows: [1], columns: [1]}, lods: [{}]}]\nname: " +
                                    name;
        const Result<ExportedWorld> exported =
            parseExport({reinterpret_cast<const char*>(text.data()), 2 * text.size()}, "");
        return exported ? exported->world.name : exported.error().message;
    };
    EXPECT_EQ(nameIn(u"\u65E5\U0001F30B"), "\u65E5\U0001F30B");
    EXPECT_THAT(nameIn({u'a', char16_t{0xD83C}}), HasSubstr("damaged character"));
}

TEST(Export, MayUseAnAnchorFromInsideResolved) {
    const Result<ExportedWorld> exported = parseExport(
        "format: farfield-export/1\n"
        "regions: [{name: camp, resolved: [{bounds: {min: &corner [1, 2, 3]}}, {bounds: {min: *corner}}]}]\n"
        "origin: *corner\n"
        "groupings: [{name: land, grid: {rows: [1], columns: [1]}, lods: [{}]}]\n",
        "");
    EXPECT_EQ(exported->world.origin, (Vec3{1, 2, 3}));
}

TEST(Export, RefusesWithTheCauseAndLeavesFilesWhole) {
    const ScratchFolder folder;
    const std::string text = rewrite("", landWith("[{}]", "regions: [{name: camp}]")).bytes;
    const Document world = Document::open(folder.write("world.yaml", text));
    EXPECT_THAT(exportFrom(world, {"out.txt"}).error().message, HasSubstr("must end in .json or .yaml"));
    EXPECT_THAT(exportFrom(world, {"out.json", {{"cmap"}}}).error().message, HasSubstr("did you mean 'camp'?"));
    EXPECT_THAT(exportFrom(Document::parse(text + "name: caf\xE9\n", "world.yaml"), {"out.json"}).error().message,
                HasSubstr("UTF-8"));
    EXPECT_THAT(writeExport(world.path(), {"{}"}).error().message, HasSubstr("not an export"));
    EXPECT_THAT(readExport(world.path()).error().message, HasSubstr("make one with 'farfield export'"));

    const std::string bytes = *exportFrom(world, {"out.json"});
    folder.write("out.json", "old");
    const FullDisk full(100);
    EXPECT_FALSE(writeExport(folder / "out.json", {bytes}, {.force = true}));
    EXPECT_EQ(testing::readFile(folder / "out.json"), "old");
}

TEST(Export, FaultsInJsonHaveTheirLineAndColumn) {
    const auto fault = [](const std::string& json) { return parseExport(json, "").error().message; };
    EXPECT_THAT(fault("{\"format\": \"farfield-export/1\", \"groupings\": [],\n \"origin\": [1.5, 2,   \"x\"]}"),
                HasSubstr(":2:23: error: 'origin'"));
    EXPECT_THAT(fault(R"({"format": "farfield-export/2"})"), HasSubstr("newer"));
    EXPECT_THAT(fault(R"({"format": "farfield-export/1", "name": "a", "name": "b"})"),
                HasSubstr(":1:46: error: duplicate key"));
}

TEST(Schemas, ThoseThatAreInstalledAreUpToDate) {
    using Kind = Document::Kind;
    for (const auto& [kind, name] :
         {std::pair{Kind::world, "world"}, {Kind::scenario, "scenario"}, {Kind::exported, "export"}}) {
        const std::string file = std::string("resources/schemas/") + name + ".schema.json";
        EXPECT_TRUE(testing::readFile(sourceFolder() / file) == schemaOf(kind))
            << "run: farfield schema " << name << " > " << file;
    }
}

} // namespace
} // namespace farfield::testing
