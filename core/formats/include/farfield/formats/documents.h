#pragma once

#include "farfield/formats/diagnostic.h"
#include "farfield/world/result.h"

#include <filesystem>
#include <memory>

namespace farfield {

namespace yaml {
class Tree;
struct Node;
} // namespace yaml
struct ReadFaults;

/// A YAML file, parsed but not yet interpreted.
class Document {
public:
    enum class Kind : std::uint8_t { unreadable, world, scenario, exported };

    static Document open(const std::filesystem::path& path);
    /// `path` names the text in diagnostics, and is what its own paths are relative to.
    static Document parse(std::string text, const std::filesystem::path& path);

    const std::filesystem::path& path() const { return path_; }
    /// The kind of file that its `format` key names.
    Kind kind() const { return kind_; }

    /// Reads a world file or an export, and adds every fault to the diagnostics. A world with errors is still returned,
    /// as far as it could be read, so that it can be fixed: run it only if the document is `valid`.
    std::optional<World> readWorld();
    /// Like `readWorld`, but accepts only an export.
    std::optional<World> readExport();

    /// Gives a problem the line and column of its path, and adds it to the diagnostics.
    void report(const Problem& problem);
    /// Adds the reader's faults, and the validation problems that are not just a result of them.
    void report(const ReadFaults& faults, const std::vector<Problem>& problems);
    /// Reports an error and returns false if the file is of another kind.
    bool expectKind(Kind expected);

    /// All errors and warnings, sorted by line.
    std::vector<Diagnostic> diagnostics() const;
    bool valid() const { return !hasErrors(diagnostics_); }
    /// All the errors as one message, one to a line.
    Error errors() const;
    /// The parsed nodes. Null, or without a root, if the file could not be parsed.
    const yaml::Tree* tree() const { return tree_.get(); }

private:
    static Document unreadable(const std::filesystem::path& path, std::string message);
    void identify();

    std::filesystem::path path_;
    Kind kind_ = Kind::unreadable;
    std::shared_ptr<const yaml::Tree> tree_;
    std::vector<Diagnostic> diagnostics_;
};

} // namespace farfield
