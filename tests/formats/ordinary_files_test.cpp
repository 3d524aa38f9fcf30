// However a file was saved, it says the same, and saving it again harms nothing.
#include "farfield/authoring/export.h"
#include "farfield/authoring/project.h"
#include "farfield/authoring/rewrite.h"
#include "farfield/scenario/scenario_file.h"
#include "farfield/simulation/simulation.h"
#include "support/files.h"

#include <gmock/gmock.h>

#include <regex>
#include <sstream>

namespace farfield::testing {
namespace {

using Habit = std::function<std::string(const std::string&)>;

const std::string cleanWorld = R"(format: farfield-world/1
endless: [columns]
budget: {memory: 10000 kB, loads: 10}
groupings:
  - name: "2024"
    grid: {rows: {count: 8, size: 100}, columns: {count: 8, size: 100}, disabled: []}
    source: {kind: files, folder: "мои чанки", pattern: "{row} {column}.bin", missing: empty}
    lods:
      - {bytes: 1.5 kB, pool: {kind: distance, distance: 2}}
      - {bytes: 1 kB, pool: {kind: distance, distance: 2}}
blueprints: [{name: "徒歩 🌍", rings: [1, 2], shape: diamond}]
regions: []
players: [{name: "no", position: [250.5, 0, 250], blueprints: {"2024": "徒歩 🌍"}, tracked: true}]
)";

const std::string cleanScenario = R"(format: farfield-scenario/1
storage: hdd
limits: {loads: 10000}
steps:
  - settle
  - travel: {name: "no", speed: 100, through: [[900.5, 0, 250]]}
  - wait: 1.5 s
  - snapshot: "2024"
)";

Habit replacing(const std::vector<std::pair<std::string, std::string>>& changes) {
    return [changes](std::string text) {
        for (const auto& [from, to] : changes) {
            text = std::regex_replace(text, std::regex(from), to);
        }
        return text;
    };
}

/// By another program than ours.
Habit encodedAs(const std::string& encoding, const std::string& mark) {
    return [=](const std::string& text) {
        const ScratchFolder folder;
        folder.write("text", text);
        return mark + runIn(folder, "iconv -f UTF-8 -t " + encoding + " text").out;
    };
}

std::map<std::string, Habit> habits() {
    return {{"a byte-order mark", encodedAs("UTF-8", "\xEF\xBB\xBF")},
            {"UTF-16", encodedAs("UTF-16LE", "\xFF\xFE")},
            {"big-endian UTF-16", encodedAs("UTF-16BE", "\xFE\xFF")},
            {"CRLF", replacing({{"\n", "\r\n"}})},
            {"lone CR", replacing({{"\n", "\r"}})},
            {"document markers", [](const std::string& text) { return "%YAML 1.2\n---\n" + text + "...\n"; }},
            {"no last line end", [](const std::string& text) { return text.substr(0, text.size() - 1); }},
            {"empty values for lists",
             replacing({{"regions: \\[\\]", "regions:"}, {R"(("?disabled"?): \[\])", "$1: null"}})},
            {"leading zeros and exponents",
             replacing({{"(loads\"?): 10\\b", "$1: 010"}, {"(count\"?): 8", "$1: 08"}, {": 100\\b", ": 1e2"}})},
            {"any letter case", replacing({{"farfield-", "Farfield-"},
                                           {"diamond", "DIAMOND"},
                                           {"kB", "KB"},
                                           {"true", "True"},
                                           {"hdd", "HDD"},
                                           {"- settle", "- Settle"}})},
            {"names without quotes", replacing({{"\"(no|2024|徒歩 🌍)\"", "$1"}})},
            {"anchors and merges", replacing({{"- \\{bytes: 1.5 kB", "- &near {bytes: 1.5 kB"},
                                              {"1 kB, pool.*", "1 kB, <<: *near}"},
                                              {R"(("?rows"?): (\{"?count))", "$1: &axis $2"},
                                              {R"(("?columns"?): \{"?count[^}]*\})", "$1: *axis"},
                                              {R"(travel: \{name: "no")", "travel: {<<: {name: \"no\"}"}})}};
}

class OrdinaryFiles : public ::testing::Test {
protected:
    void SetUp() override {
        std::filesystem::create_directories(folder / "мои чанки");
        folder.write("мои чанки/3 4.bin", std::string(500'000, 'x'));
        expected = reportOf(cleanWorld, cleanScenario);
        ASSERT_THAT(expected, ::testing::HasSubstr("\"summary\""));
    }

    Document documentOf(const std::string& bytes) const {
        return Document::open(folder.write("ein Ort für uns.yaml", bytes));
    }

    std::string reportOf(const std::string& worldBytes, const std::string& scenarioBytes) const {
        Document world = documentOf(worldBytes);
        const std::optional<Project> project = openProject(world);
        Document document = documentOf(scenarioBytes);
        const std::optional<Scenario> scenario = openScenario(document, project ? &project->world : nullptr);
        if (!project || !scenario) {
            return world.errors().message + document.errors().message;
        }
        std::ostringstream report;
        writeJson(std::get<Report>(simulate(project->world, *scenario, project->sources)), report);
        return report.str();
    }

    std::string exported(const char* name) const {
        Document world = documentOf(cleanWorld);
        return exportOf(world, openProject(world).value_or(Project{}).world, {folder / name})->text;
    }

    ScratchFolder folder;
    std::string expected;
};

TEST_F(OrdinaryFiles, GiveTheSameReportAsCleanOnes) {
    for (const auto& [name, habit] : habits()) {
        EXPECT_NE(habit(cleanWorld), cleanWorld) << name;
        EXPECT_EQ(reportOf(habit(cleanWorld), habit(cleanScenario)), expected) << name;
        for (const char* file : {"export.json", "export.yaml"}) {
            EXPECT_EQ(reportOf(habit(exported(file)), cleanScenario), expected) << name << " in " << file;
        }
    }
    EXPECT_EQ(
        reportOf(cleanWorld,
                 R"({"format": "farfield-scenario\/1", "storage": "hdd", "steps": ["settle", {"travel": {"name": "no",
	"speed": 1E2, "through": [[900.5, 0, 250]]}}, {"wait": 1.5}, {"snapshot": "\u0032024"}]})"),
        expected);
}

TEST_F(OrdinaryFiles, AreSavedBackWithOnlyTheEditChanged) {
    for (const auto& [name, habit] : habits()) {
        World world = documentOf(habit(cleanWorld)).readWorld().value_or(World{});
        world.players.at(0).position.x = 75;
        EXPECT_EQ(rewrite(habit(cleanWorld), world).bytes, habit(replacing({{"250.5", "75"}})(cleanWorld))) << name;

        Scenario scenario = readScenario(documentOf(habit(cleanScenario)), nullptr).value_or(Scenario{});
        scenario.limits.loads = 7;
        EXPECT_EQ(rewrite(habit(cleanScenario), scenario).bytes, habit(replacing({{"10000", "7"}})(cleanScenario)))
            << name;
    }
}

TEST_F(OrdinaryFiles, ReadAndExportTheSameInAGameThatRunsInGerman) {
    const std::string json = exported("export.json");
    ASSERT_EQ(runIn(folder, "localedef -i de_DE -f UTF-8 ./de_DE.UTF-8").status, 0);
    setenv("LOCPATH", folder.path().c_str(), 1);
    struct German : std::numpunct<char> {
        char do_decimal_point() const override { return ','; }
        char do_thousands_sep() const override { return '.'; }
        std::string do_grouping() const override { return "\3"; }
    };
    const std::locale usual = std::locale::global(std::locale(std::locale::classic(), new German));
    EXPECT_NE(std::setlocale(LC_NUMERIC, "de_DE.UTF-8"), nullptr);
    EXPECT_EQ(exported("export.json"), json);
    EXPECT_EQ(reportOf(json, cleanScenario), expected);
    EXPECT_EQ(reportOf(cleanWorld, cleanScenario), expected);
    std::locale::global(usual);
    unsetenv("LOCPATH");
}

TEST_F(OrdinaryFiles, MayHaveMoreCommasInATextThanAFileMayHaveNodes) {
    std::string commas(4'100'000, ',');
    EXPECT_EQ(reportOf(cleanWorld + "x-a: ['" + commas + "'] # [" + commas + "\n", cleanScenario), expected);
    EXPECT_THAT(reportOf(cleanWorld + "x-a: [" + commas + "]\n", cleanScenario),
                ::testing::HasSubstr(":14:1: error: the file is past the limit of 4 million nodes"));
}

} // namespace
} // namespace farfield::testing
