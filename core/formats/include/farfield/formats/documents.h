#pragma once

#include "farfield/formats/diagnostic.h"
#include "farfield/scenario/scenario.h"
#include "farfield/world/result.h"

#include <filesystem>
#include <memory>

namespace farfield {

namespace yaml {
class Tree;
}

/// A YAML file, parsed but not yet interpreted.
class Document {
public:
    enum class Kind : std::uint8_t { unreadable, world, scenario, exported };

    static Document open(const std::filesystem::path& path);
    /// `path` names the text in diagnostics, and is what its own paths are relative to.
    static Document parse(std::string text, const std::filesystem::path& path);

    const std::filesystem::path& path() const { return path_; }
    /// What its `format` says.
    Kind kind() const { return kind_; }

    /// Adds all that is wrong with it to the diagnostics. A world with errors is still returned, as far as it could be
    /// read, so that it can be mended: run it only if the document is `valid`.
    /// An export is a world too.
    std::optional<World> readWorld();
    /// The same, but it refuses a world file.
    std::optional<World> readExport();
    /// With a world, the steps' names are checked against it.
    std::optional<Scenario> readScenario(const World* world);

    /// Gives a problem the line and column of its path, and adds it to the diagnostics.
    void report(const Problem& problem);

    /// In the order of the file.
    std::vector<Diagnostic> diagnostics() const;
    bool valid() const { return !hasErrors(diagnostics_); }
    /// Its errors, a line each.
    Error refusal() const;
    /// Null if it is not YAML.
    const yaml::Tree* tree() const { return tree_.get(); }

private:
    template <class Definition, class Validate>
    std::optional<Definition> read(Kind expected, Validate&& validate);
    void identify();

    std::filesystem::path path_;
    Kind kind_ = Kind::unreadable;
    std::shared_ptr<const yaml::Tree> tree_;
    std::vector<Diagnostic> diagnostics_;
};

} // namespace farfield
