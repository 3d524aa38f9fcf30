#include "farfield/formats/documents.h"

#include "encoding.h"
#include "farfield/formats/files.h"
#include "farfield/formats/values.h"
#include "farfield/world/text.h"
#include "field_reader.h"

namespace farfield {
namespace {

std::string_view formatOf(Document::Kind kind) {
    constexpr std::array formats{"", "farfield-world", "farfield-scenario", "farfield-export"};
    return formats[static_cast<std::size_t>(kind)];
}

std::string_view nounFor(Document::Kind kind) {
    constexpr std::array nouns{"", "a world", "a scenario", "an export"};
    return nouns[static_cast<std::size_t>(kind)];
}

} // namespace

std::string Diagnostic::text() const {
    return text::join(file, line > 0 ? text::join(":", line, ":", column) : "",
                      severity == Severity::error ? ": error: " : ": warning: ", message);
}

Document Document::open(const std::filesystem::path& path) {
    Result<std::string> text = readFile(path);
    if (text) {
        return parse(std::move(*text), path);
    }
    Document document;
    document.path_ = path;
    document.diagnostics_.push_back({.message = text.error().message});
    return document;
}

Document Document::parse(std::string text, const std::filesystem::path& path) {
    Document document;
    document.path_ = path;
    const bool isExport = looksLikeExport(text);
    if (const std::size_t largest = isExport ? largestExport : largestFile; text.size() > largest) {
        document.diagnostics_.push_back({.message = "the file is past the limit of " + text::bytes(largest)});
        return document;
    }
    document.tree_ =
        std::make_shared<yaml::Tree>(Encoding(std::move(text)).normalised(), document.diagnostics_, isExport);
    if (document.tree_->root() != nullptr) {
        document.identify();
    }
    return document;
}

void Document::identify() {
    const yaml::Node::Entry* entry = tree_->root()->find("format");
    const std::string format = entry != nullptr ? text::lowerCase(entry->value->text) : "";
    const std::size_t slash = std::min(format.find('/'), format.size());
    const Result<std::int64_t> version = parseInteger(format.substr(std::min(slash + 1, format.size())));
    for (const Kind kind : {Kind::world, Kind::scenario, Kind::exported}) {
        if (format.substr(0, slash) == formatOf(kind) && version && *version == 1) {
            kind_ = kind;
            return;
        }
        if (format.substr(0, slash) == formatOf(kind) && version && *version > 1) {
            report({Severity::error,
                    {"format"},
                    text::join("this file has format version ", *version,
                               ", which is newer than the version 1 that this Farfield reads; update Farfield")});
            return;
        }
    }
    const std::string fault = entry != nullptr ? "unknown format " + entry->value->description()
                              : tree_->root()->kind == yaml::Node::Kind::null ? "the file is empty"
                                                                              : "'format' is missing";
    report({Severity::error,
            {"format"},
            fault + "; a world starts with 'format: farfield-world/1', and a scenario "
                    "with 'format: farfield-scenario/1'"});
}

template <class Definition, class Validate>
std::optional<Definition> Document::read(Kind expected, Validate&& validate) {
    if (kind_ != expected) {
        if (kind_ != Kind::unreadable) {
            report({Severity::error,
                    {"format"},
                    text::join("this is ", nounFor(kind_), ", where ", nounFor(expected), " is needed",
                               kind_ == Kind::world && expected == Kind::exported ? "; make one with 'farfield export'"
                                                                                  : "")});
        }
        return std::nullopt;
    }
    Definition definition;
    const ReadFaults faults =
        readFields(*tree_->root(), definition, kind_ == Kind::exported ? Dialect::exported : Dialect::authored);
    diagnostics_.insert(diagnostics_.end(), faults.diagnostics.begin(), faults.diagnostics.end());
    for (const Problem& problem : validate(definition)) {
        // A warning about a half-read definition is more often wrong than right.
        if (faults.unread.empty() || (problem.severity == Severity::error && !faults.explains(problem.path))) {
            report(problem);
        }
    }
    return definition;
}

std::optional<World> Document::readWorld() {
    return read<World>(kind_ == Kind::exported ? kind_ : Kind::world,
                       [](const World& world) { return validate(world); });
}

std::optional<World> Document::readExport() {
    return read<World>(Kind::exported, [](const World& world) { return validate(world); });
}

Error Document::refusal() const {
    std::string message;
    for (const Diagnostic& diagnostic : diagnostics()) {
        if (diagnostic.severity == Severity::error) {
            message += (message.empty() ? "" : "\n") + diagnostic.text();
        }
    }
    return {message};
}

std::optional<Scenario> Document::readScenario(const World* world) {
    return read<Scenario>(Kind::scenario, [world](const Scenario& scenario) {
        return world != nullptr ? validate(scenario, *world) : validate(scenario);
    });
}

void Document::report(const Problem& problem) {
    Diagnostic& diagnostic = diagnostics_.emplace_back(
        Diagnostic{.severity = problem.severity, .message = problem.message, .path = problem.path, .inText = false});
    if (tree_ != nullptr && tree_->root() != nullptr) {
        const yaml::Node& node = tree_->locate(problem.path);
        diagnostic.line = node.line;
        diagnostic.column = node.column;
    }
}

std::vector<Diagnostic> Document::diagnostics() const {
    std::vector<Diagnostic> sorted = diagnostics_;
    std::sort(sorted.begin(), sorted.end(), [](const Diagnostic& a, const Diagnostic& b) {
        return std::tie(a.line, a.column, a.message) < std::tie(b.line, b.column, b.message);
    });
    // A fault in an anchored value is met at each alias.
    const auto same = [](const Diagnostic& a, const Diagnostic& b) { return a.text() == b.text(); };
    sorted.erase(std::unique(sorted.begin(), sorted.end(), same), sorted.end());
    for (Diagnostic& diagnostic : sorted) {
        diagnostic.file = path_.string();
    }
    return sorted;
}

} // namespace farfield
