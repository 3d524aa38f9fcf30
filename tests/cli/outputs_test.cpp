#include "support/files.h"

#include <gmock/gmock.h>
#include <nlohmann/json.hpp>

namespace farfield::testing {
namespace {

using ::testing::HasSubstr;

class Outputs : public ::testing::Test {
protected:
    void SetUp() override {
        folder.write("world.yaml", world);
        folder.write("walk.yaml", "format: farfield-scenario/1\n"
                                  "steps: [replay: {name: p, file: way.json, columns: {x: x}}, settle]\n");
        folder.write("way.json", "x\n1\n2\n");
    }

    /// Runs a shell command, in which `farfield` is the program.
    Outcome run(const std::string& command) const {
        const std::filesystem::path program = FARFIELD_PROGRAM;
        return runIn(folder, "PATH='" + program.parent_path().string() + "':$PATH; " + command);
    }

    std::string world = "format: farfield-world/1\n"
                        "blueprints: [{name: near, rings: [1]}]\n"
                        "players: [{name: p, blueprints: {land: near}}]\n"
                        "regions: [{name: camp, cells: [{grouping: land, rows: 1, columns: all}]}]\n"
                        "groupings: [{name: land, grid: {rows: [100], columns: [100, 100]}, lods: [{}]}]\n";
    ScratchFolder folder;
};

TEST_F(Outputs, ReplaceOnlyAnEmptyFileOrTheirOwnKindUnlessForced) {
    ASSERT_EQ(run("farfield generate -o hills --size 9").status, 0);
    const std::vector<std::pair<std::string, std::string>> commands{
        {"export world.yaml -o", "out.json"},
        {"export world.yaml -o", "out.yaml"},
        {"tune world.yaml walk.yaml -o", "out.yaml"},
        {"simulate world.yaml walk.yaml --trace", "out.json"},
        {"analyze world.yaml --player p --trace", "out.json"},
        {"analyze world.yaml --player p --png", "out.png"},
        {"analyze world.yaml --player p --write-scenario", "out.yaml"},
        {"analyze world.yaml --player p --storage nvme --write-coarse-scenario", "out.yaml"},
        {"compare world.yaml world.yaml walk.yaml --png", "out.png"},
        {"heightmap hills/world.yaml -o", "out.r32"},
        {"heightmap hills/world.yaml -o", "out.tif"}};
    for (const auto& [start, file] : commands) {
        const std::string command = std::string("farfield ").append(start).append(" ").append(file);
        SCOPED_TRACE(command);
        for (const std::string& other :
             {std::string(R"({"name": "package", "reads": {"format": "farfield-export/1"}})"), world + "laods: 1\n",
              "<<<<<<< HEAD\n" + world}) {
            folder.write(file, other);
            const Outcome refused = run(command);
            EXPECT_EQ(refused.status, 1);
            EXPECT_THAT(refused.err, HasSubstr("--force"));
            EXPECT_EQ(readFile(folder / file), other);
        }
        EXPECT_EQ(run(command + " --force").status, 0);
        const std::string written = readFile(folder / file);
        EXPECT_THAT(written, ::testing::Not(HasSubstr("<<<<<<<")));
        EXPECT_EQ(run(command).status, 0) << "over its own output";
        folder.write(file, "");
        EXPECT_EQ(run(command).status, 0);
        EXPECT_TRUE(readFile(folder / file) == written);
    }
}

TEST_F(Outputs, NeverReplaceAnInputUnderAnyName) {
    ASSERT_EQ(run("farfield generate -o hills --size 9 && ln -s world.yaml soft.yaml && ln walk.yaml hard.yaml && "
                  "ln -s hills/heights.terrain pack.r32 && mkdir in && head -c 32 /dev/zero > flat.r16 && "
                  "ln -s ../flat.r16 in/heights.terrain")
                  .status,
              0);
    const std::string checksums = "cksum world.yaml walk.yaml way.json flat.r16 hills/*";
    const std::string before = run(checksums).out;
    for (const std::string command :
         {"export world.yaml -o soft.yaml", "simulate world.yaml walk.yaml --trace hard.yaml",
          "simulate world.yaml walk.yaml --trace way.json", "compare world.yaml world.yaml walk.yaml --png ./walk.yaml",
          "tune world.yaml walk.yaml -o walk.yaml", "analyze hills/world.yaml --player player --png pack.r32",
          "analyze world.yaml --player p --png twice --trace twice", "heightmap hills/world.yaml -o pack.r32",
          "import flat.r16 -o in"}) {
        EXPECT_THAT(run("farfield " + command + " --force").err, HasSubstr("never replaced")) << command;
    }
    EXPECT_EQ(run(checksums).out, before);
}

TEST_F(Outputs, TuneReplacesItsOwnWorldButNeverAnother) {
    for (const char* difference : {"name: other\n", "x-game: {spawn: castle}\n", "# tuned by hand\n"}) {
        folder.write("other.yaml", world + difference);
        EXPECT_THAT(run("farfield tune world.yaml walk.yaml -o other.yaml --force").err, HasSubstr("another world"));
        EXPECT_EQ(readFile(folder / "other.yaml"), world + difference);
    }
    EXPECT_EQ(run("farfield tune world.yaml walk.yaml -o ./world.yaml").status, 0);
}

TEST_F(Outputs, ExportKnowsAnExportByItsOwnFormatKey) {
    const std::string other = "x-build: {format: farfield-export/1}\n" + world;
    folder.write("other.yaml", other);
    EXPECT_EQ(run("farfield export world.yaml -o other.yaml").status, 1);
    EXPECT_EQ(readFile(folder / "other.yaml"), other);

    EXPECT_EQ(run("farfield export world.yaml -o e.json > e.json && farfield export e.json -o e.json --no-resolved && "
                  "farfield export world.yaml -o lean.json --no-resolved && cmp e.json lean.json")
                  .status,
              0);
}

TEST_F(Outputs, GoIntoPipes) {
    ASSERT_EQ(run("farfield generate -o hills --size 9").status, 0);
    for (const auto& [command, extension] :
         {std::pair<std::string, std::string>{"simulate world.yaml walk.yaml --trace", ".json"},
          {"export world.yaml -o", ".yaml"},
          {"tune world.yaml walk.yaml -o", ".yml"},
          {"heightmap hills/world.yaml -o", ".tif"}}) {
        const std::string script =
            "mkfifo pipe$E && { timeout 60 cat pipe$E > piped & timeout 60 farfield $C pipe$E; } && "
            "wait && farfield $C file$E && cmp piped file$E && test -p pipe$E";
        const Outcome outcome =
            run(std::string("C='").append(command).append("' E=").append(extension).append("; ").append(script));
        EXPECT_EQ(outcome.status, 0) << command << ": " << outcome.err;
    }
}

TEST_F(Outputs, AWaitForAPipeCanBeInterruptedAndLeavesNothing) {
    ASSERT_EQ(run("farfield generate -o hills --size 9 && mkfifo pipe.r32 && mkdir tmp").status, 0);
    for (const std::string command : {"heightmap hills/world.yaml -o", "simulate world.yaml walk.yaml --trace"}) {
        // The temporary file shows that the write has begun. No one ever reads the pipe.
        const Outcome outcome = run("TMPDIR=tmp farfield " + command +
                                    " pipe.r32 & "
                                    "until [ -n \"$(ls -A tmp)\" ] || ! kill -0 $!; do sleep 0.01; done; "
                                    "while [ -n \"$(ls -A tmp)\" ] && kill $!; do sleep 0.05; done; wait $!");
        EXPECT_NE(outcome.status, 0) << command;
        EXPECT_TRUE(std::filesystem::is_empty(folder / "tmp")) << command;
    }
}

TEST_F(Outputs, FollowTheReportWhenTheyGoToStandardOutput) {
    const std::string report = run("farfield simulate world.yaml walk.yaml --trace trace.json").out;
    ASSERT_EQ(run("farfield simulate world.yaml walk.yaml --trace both > both").status, 0);
    EXPECT_EQ(readFile(folder / "both"), report + readFile(folder / "trace.json"));
}

TEST_F(Outputs, AnExportWithoutResolvedDiffersInNothingElse) {
    ASSERT_EQ(run("farfield export world.yaml -o all.json && farfield export world.yaml -o lean.json --no-resolved && "
                  "farfield check lean.json")
                  .status,
              0);
    nlohmann::json all = nlohmann::json::parse(readFile(folder / "all.json"));
    EXPECT_EQ(all["regions"][0]["resolved"].size(), 2);
    all["regions"][0].erase("resolved");
    EXPECT_EQ(nlohmann::json::parse(readFile(folder / "lean.json")), all);
}

TEST_F(Outputs, TwoImportsAtOnceLeaveOneWholeResult) {
    const Outcome outcome = run("farfield generate -o a --size 300 && farfield generate -o b --size 301 && "
                                "{ farfield generate -o both --size 300 --force & "
                                "farfield generate -o both --size 301 --force; } && wait $! && "
                                "{ diff -r a both || diff -r b both; }");
    EXPECT_EQ(outcome.status, 0) << outcome.err;
}

} // namespace
} // namespace farfield::testing
