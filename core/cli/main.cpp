#include "commands.h"

#include <CLI/CLI.hpp>

namespace farfield::cli {
namespace {

Exit run(int argc, char** argv) {
    CLI::App app("Checks, imports and simulates streaming worlds.", "farfield");
    app.set_version_flag("--version", "farfield " FARFIELD_VERSION);
    app.require_subcommand(1);
    bool json = false;
    const auto add = [&](const std::string& name, const std::string& purpose, const std::string& example) {
        CLI::App* command = app.add_subcommand(name, purpose)->footer("Example:\n  farfield " + name + " " + example);
        command->add_flag("--json", json, "Print the result as JSON");
        return command;
    };

    std::vector<std::string> files;
    CLI::App* checking =
        add("check", "Report the errors and warnings in worlds and scenarios", "world.yaml flight.yaml");
    checking->add_option("FILE", files, "Worlds and scenarios; give a scenario with its world to check its names too")
        ->required();

    std::string world;
    std::string scenario;
    CLI::App* simulating =
        add("simulate", "Run a scenario on a virtual clock and modelled storage", "world.yaml flight.yaml --json");
    simulating->add_option("WORLD", world, "The world file")->required();
    simulating->add_option("SCENARIO", scenario, "The scenario file")->required();

    ImportRequest request;
    std::string folder;
    CLI::App* importing =
        add("import", "Turn elevation files into a world with a terrain pack", "N42E001.hgt -o pyrenees");
    importing->add_option("HEIGHTMAP", files, "SRTM .hgt tiles or GeoTIFFs")->required();
    importing->add_option("-o,--output", folder, "The folder for world.yaml and its pack")
        ->required()
        ->type_name("DIR");
    importing->add_option("--spacing", request.spacing, "The distance between samples, in place of the file's")
        ->type_name("METRES");
    importing->add_flag("--force", request.overwrite, "Replace a world that is in the folder already");

    try {
        app.parse(argc, argv);
    } catch (const CLI::ParseError& error) {
        if (app.get_subcommands().empty() && !app.remaining().empty()) {
            std::cerr << "farfield: error: unknown command '" << app.remaining().front()
                      << "'; use check, simulate or import\n";
            return Exit::usage;
        }
        return app.exit(error) == 0 ? Exit::success : Exit::usage;
    }

    if (checking->parsed()) {
        return check(files, json);
    }
    if (simulating->parsed()) {
        return simulate(world, scenario, json);
    }
    request.files.assign(files.begin(), files.end());
    request.folder = folder;
    return importHeights(request, json);
}

} // namespace
} // namespace farfield::cli

int main(int argc, char** argv) {
    using farfield::cli::Exit;
    Exit status = Exit::failure;
    try {
        status = farfield::cli::run(argc, argv);
    } catch (const std::bad_alloc&) {
        std::cerr << "farfield: error: out of memory\n";
    } catch (const std::exception& error) {
        std::cerr << "farfield: error: " << error.what() << '\n';
    }
    if (!std::cout.flush()) {
        std::cerr << "farfield: error: cannot write to standard output\n";
        status = Exit::failure;
    }
    return static_cast<int>(status);
}
