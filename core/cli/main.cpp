#include "commands.h"
#include "farfield/formats/values.h"

#include <CLI/CLI.hpp>

namespace farfield::cli {
namespace {

void addFileOptions(CLI::App& command, ImportRequest& request) {
    const auto add = [&command](const std::string& name, const std::string& form, const std::string& purpose,
                                auto take) {
        command
            .add_option_function<std::string>(
                name,
                [=](const std::string& text) {
                    if (!take(text)) {
                        throw CLI::ValidationError(name, "write it as " + form + ", not '" + text + "'");
                    }
                },
                purpose)
            ->type_name(form);
    };
    add("--size", "WxH", "The columns and rows of each headerless file", [&request](const std::string& text) {
        request.size = parseColumnsAndRows(text);
        return request.size.has_value();
    });
    add("--byte-order", "little|big", "That of headerless files", [&request](const std::string& text) {
        const std::string word = CLI::detail::to_lower(text);
        request.byteOrder = word == "big" ? ByteOrder::big : ByteOrder::little;
        return word == "big" || word == "little";
    });
    add("--height-range", "MIN..MAX", "The metres that the lowest and the highest possible sample stand for",
        [&request](const std::string& text) {
            const std::optional<std::array<double, 2>> range = parseInterval(text);
            request.heightRange = range ? std::optional(HeightRange{(*range)[0], (*range)[1]}) : std::nullopt;
            return range.has_value();
        });
}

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
    importing
        ->add_option("HEIGHTMAP", files, "GeoTIFF, SRTM .hgt, ESRI .asc, PNG, .raw, .r16 or .r32; several are joined")
        ->required();
    addFileOptions(*importing, request);

    int side = 4097;
    std::int64_t seed = 1;
    CLI::App* generating = add("generate", "Write a generated terrain as a world with a terrain pack",
                               "-o mountains --size 8193 --seed 7");
    generating->add_option("--size", side, "Samples along each side")->type_name("N")->capture_default_str();
    generating->add_option("--seed", seed, "Chooses the landscape")->type_name("N")->capture_default_str();
    for (CLI::App* command : {importing, generating}) {
        command->add_option("-o,--output", folder, "The folder for world.yaml and its pack")
            ->required()
            ->type_name("DIR");
        command
            ->add_option("--spacing", request.spacing,
                         command == importing ? "The distance between samples, in place of the file's"
                                              : "The distance between samples; 2 by default")
            ->type_name("METRES");
        command->add_flag("--force", request.overwrite, "Replace a world that is in the folder already");
    }

    std::string output;
    CLI::App* exporting = app.add_subcommand("heightmap", "Write the heights of a world's terrain pack")
                              ->footer("Example:\n  farfield heightmap pyrenees/world.yaml -o heights.tif");
    exporting->add_option("WORLD", world, "The world file")->required();
    exporting->add_option("-o,--output", output, "Little-endian floats or a GeoTIFF, the northern row first")
        ->required()
        ->type_name("FILE.r32|FILE.tif");

    try {
        app.parse(argc, argv);
    } catch (const CLI::ParseError& error) {
        if (app.get_subcommands().empty() && !app.remaining().empty()) {
            std::cerr << "farfield: error: unknown command '" << app.remaining().front()
                      << "'; use check, simulate, import, generate or heightmap\n";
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
    if (exporting->parsed()) {
        return heightmap(world, output);
    }
    request.files.assign(files.begin(), files.end());
    request.folder = folder;
    return generating->parsed() ? generate(request, side, seed, json) : importHeights(request, json);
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
