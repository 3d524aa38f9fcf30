#include "farfield/formats/documents.h"

#include "farfield/formats/encoding.h"
#include "farfield/formats/field_reader.h"
#include "farfield/formats/files.h"
#include "farfield/formats/values.h"
#include "farfield/world/text.h"
#include "farfield/world/utf8_path.h"
#include "resolved_filter.h"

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

std::string tooLarge(bool isExport) {
    return "the file is past the limit of " + text::bytes(sizeLimit(isExport));
}

} // namespace

std::string Diagnostic::text() const {
    return text::join(file, line > 0 ? text::join(":", line, ":", column) : "",
                      severity == Severity::error ? ": error: " : ": warning: ", message);
}

Document Document::unreadable(const std::filesystem::path& path, std::string message) {
    Document document;
    document.path_ = path;
    document.diagnostics_.push_back({.message = std::move(message)});
    return document;
}

Document Document::open(const std::filesystem::path& path) {
    std::string text;
    std::size_t size = 0;
    bool isExport = false;
    ResolvedFilter filter;
    const Status read = readBlocks(path, [&](std::string_view block) {
        isExport = isExport || (size == 0 && looksLikeExport(block));
        size += block.size();
        text += block;
        if (isExport) {
            filter.apply(text);
        }
        return size <= sizeLimit(isExport);
    });
    if (!read || size > sizeLimit(isExport)) {
        return unreadable(path, read ? tooLarge(isExport) : read.error().message);
    }
    return parse(std::move(text), path);
}

Document Document::parse(std::string text, const std::filesystem::path& path) {
    const bool isExport = looksLikeExport(text);
    if (text.size() > sizeLimit(isExport)) {
        return unreadable(path, tooLarge(isExport));
    }
    Result<std::string> decoded = decodeText(std::move(text));
    if (!decoded) {
        return unreadable(path, decoded.error().message);
    }
    if (isExport) {
        ResolvedFilter().apply(*decoded);
    }
    Document document;
    document.path_ = path;
    document.tree_ = std::make_shared<yaml::Tree>(*decoded, document.diagnostics_, isExport);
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

bool Document::expectKind(Kind expected) {
    if (kind_ != expected && kind_ != Kind::unreadable) {
        report({Severity::error,
                {"format"},
                text::join("this is ", nounFor(kind_), ", where ", nounFor(expected), " is needed",
                           kind_ == Kind::world && expected == Kind::exported ? "; make one with 'farfield export'"
                                                                              : "")});
    }
    return kind_ == expected;
}

std::optional<World> Document::readWorld() {
    return readDefinition<World>(*this, kind_ == Kind::exported ? kind_ : Kind::world,
                                 [](const World& world) { return validate(world); });
}

std::optional<World> Document::readExport() {
    return expectKind(Kind::exported) ? readWorld() : std::nullopt;
}

Error Document::errors() const {
    std::string message;
    for (const Diagnostic& diagnostic : diagnostics()) {
        if (diagnostic.severity == Severity::error) {
            message += (message.empty() ? "" : "\n") + diagnostic.text();
        }
    }
    return {message};
}

void Document::report(const ReadFaults& faults, const std::vector<Problem>& problems) {
    diagnostics_.insert(diagnostics_.end(), faults.diagnostics.begin(), faults.diagnostics.end());
    for (const Problem& problem : problems) {
        // A warning about a half-read definition is more often wrong than right.
        if (faults.unread.empty() || (problem.severity == Severity::error && !faults.explains(problem.path))) {
            report(problem);
        }
    }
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
        diagnostic.file = toUtf8(path_);
    }
    return sorted;
}

} // namespace farfield
