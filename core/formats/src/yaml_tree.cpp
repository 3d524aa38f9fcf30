#include "yaml_tree.h"

#include "farfield/world/text.h"
#include "json_events.h"
#include "yaml_hints.h"

#include <yaml-cpp/eventhandler.h>
#include <yaml-cpp/exceptions.h>
#include <yaml-cpp/parser.h>

#include <map>
#include <sstream>

namespace farfield::yaml {
namespace {

constexpr std::size_t deepestNesting = 64;
constexpr std::size_t largestBracketedYaml = std::size_t{4} << 20;

/// Builds nodes from yaml-cpp's events. Its own nodes take far more memory, and accept duplicate keys and cycles.
class Builder : public YAML::EventHandler {
public:
    Builder(std::string_view text, std::deque<Node>& nodes, std::vector<Diagnostic>& diagnostics, bool isExport)
        : text_(text), nodes_(nodes), diagnostics_(diagnostics), isExport_(isExport) {}

    const Node* root = nullptr;
    std::optional<YAML::Mark> lastQuoted;

    void OnDocumentStart(const YAML::Mark&) override {}
    void OnDocumentEnd() override {}

    void OnNull(const YAML::Mark& mark, YAML::anchor_t anchor) override {
        if (root == nullptr) { // an empty document after the first is only a closing marker
            Node& node = make(Node::Kind::null, mark);
            const std::string word = text::lowerCase(text_.substr(std::min<std::size_t>(mark.pos, text_.size()), 4));
            node.blank = !word.starts_with('~') && word != "null";
            place(node, anchor, 1);
        }
    }

    void OnScalar(const YAML::Mark& mark, const std::string& tag, YAML::anchor_t anchor,
                  const std::string& value) override {
        Node& node = make(Node::Kind::scalar, mark);
        node.text = value;
        node.quoted = tag != "?";
        if (node.quoted) {
            lastQuoted = mark;
        }
        // A long text counts as many nodes, because each alias of it becomes a copy.
        place(node, anchor, 1 + value.size() / 64);
    }

    void OnAlias(const YAML::Mark& mark, YAML::anchor_t anchor) override {
        const auto found = anchors_.find(anchor);
        if (found == anchors_.end()) {
            throw YAML::ParserException(mark, "this alias is inside the value that it names, which would never end");
        }
        count(mark, found->second.size);
        place(*found->second.node, YAML::NullAnchor, found->second.size);
    }

    void OnSequenceStart(const YAML::Mark& mark, const std::string&, YAML::anchor_t anchor,
                         YAML::EmitterStyle::value) override {
        open(Node::Kind::list, mark, anchor);
    }
    void OnMapStart(const YAML::Mark& mark, const std::string&, YAML::anchor_t anchor,
                    YAML::EmitterStyle::value) override {
        open(Node::Kind::mapping, mark, anchor);
    }
    void OnSequenceEnd() override { close(); }
    void OnMapEnd() override {
        open_.back().node->commented = !isExport_ && hasComment(open_.back().start, lastStart_);
        resolveKeys(*open_.back().node);
        close();
    }

private:
    struct Anchored {
        const Node* node = nullptr;
        std::size_t size = 0;
    };
    struct Open {
        Node* node = nullptr;
        YAML::anchor_t anchor = YAML::NullAnchor;
        std::size_t start = 0;
        std::size_t nodesBefore = 0;
        std::size_t anchorsBefore = 0;
        std::size_t size = 1;
        const Node* key = nullptr;
    };

    /// It looks only so far along a line, as a whole file can be one.
    bool hasComment(std::size_t start, std::size_t end) const {
        constexpr std::size_t reach = 200;
        const std::string_view before = text_.substr(start - std::min(start, reach), std::min(start, reach));
        const std::string_view above =
            before.substr(0, before.rfind('\n') + 1 - (before.find('\n') != std::string_view::npos ? 1 : 0));
        const std::string_view lineAbove = above.substr(above.rfind('\n') + 1);
        const std::string_view after = text_.substr(end, reach);
        const std::size_t first = lineAbove.find_first_not_of(' ');
        return (first != std::string_view::npos && lineAbove[first] == '#') ||
               text_.substr(start, end - start).find('#') != std::string_view::npos ||
               after.find('#') < after.find('\n');
    }

    void count(const YAML::Mark& mark, std::size_t nodes) {
        expandedSize_ += nodes;
        if (const std::size_t millions = isExport_ ? 12 : 4; expandedSize_ > millions * 1'000'000) {
            throw YAML::ParserException(mark, text::join("with its aliases expanded, the file is past the limit of ",
                                                         millions, " million nodes"));
        }
    }

    Node& make(Node::Kind kind, const YAML::Mark& mark) {
        if (root != nullptr) {
            throw YAML::ParserException(mark, "a second YAML document starts here; a file holds only one");
        }
        count(mark, 1);
        lastStart_ = std::min<std::size_t>(mark.pos, text_.size());
        return nodes_.emplace_back(Node{kind, mark.line + 1, mark.column + 1});
    }

    void open(Node::Kind kind, const YAML::Mark& mark, YAML::anchor_t anchor) {
        if (open_.size() == deepestNesting) {
            throw YAML::ParserException(mark, tooDeep);
        }
        Node& node = make(kind, mark);
        open_.push_back({&node, anchor, lastStart_, nodes_.size() - 1, anchorsSeen_});
    }

    /// No reader needs them, and they are most of a large export.
    bool isInResolved() const {
        return isExport_ && open_.size() == 4 && open_[0].key != nullptr && open_[0].key->text == "regions" &&
               open_[2].key != nullptr && open_[2].key->text == "resolved" && open_[3].node->kind == Node::Kind::list;
    }

    void close() {
        const Open closed = open_.back();
        open_.pop_back();
        if (isInResolved() && closed.anchor == YAML::NullAnchor && closed.anchorsBefore == anchorsSeen_) {
            expandedSize_ -= nodes_.size() - closed.nodesBefore;
            nodes_.resize(closed.nodesBefore);
            return;
        }
        place(*closed.node, closed.anchor, closed.size);
    }

    void place(const Node& node, YAML::anchor_t anchor, std::size_t size) {
        if (anchor != YAML::NullAnchor) {
            anchors_[anchor] = {&node, size};
            ++anchorsSeen_;
        }
        if (open_.empty()) {
            root = &node;
            return;
        }
        Open& parent = open_.back();
        parent.size += size;
        if (parent.node->kind == Node::Kind::mapping && parent.key == nullptr) {
            parent.key = &node;
        } else {
            parent.node->entries.push_back({parent.key, &node});
            parent.key = nullptr;
        }
    }

    /// Reports duplicate keys, and replaces `<<` by what it merges in.
    void resolveKeys(Node& mapping) {
        std::map<std::string_view, int> lines;
        std::vector<Node::Entry> entries;
        const Node* merged = nullptr;
        for (const Node::Entry& entry : mapping.entries) {
            const auto [first, fresh] = lines.emplace(entry.key->text, entry.key->line);
            if (!fresh && entry.key->kind == Node::Kind::scalar) {
                diagnostics_.push_back(
                    errorAt(*entry.key, text::join("duplicate key ", text::quote(entry.key->text),
                                                   ", first given on line ", first->second, "; keep one")));
            } else if (entry.key->text == "<<") {
                merged = entry.value;
            } else {
                entries.push_back(entry);
            }
        }
        const auto mergeFrom = [&](const Node& source) {
            if (source.kind != Node::Kind::mapping) {
                diagnostics_.push_back(errorAt(mapping, "'<<' needs a mapping or a list of mappings, such as *base"));
                return;
            }
            for (const Node::Entry& entry : source.entries) {
                if (lines.emplace(entry.key->text, entry.key->line).second) {
                    entries.push_back(entry);
                }
            }
        };
        if (merged != nullptr && merged->kind == Node::Kind::list) {
            for (const Node::Entry& item : merged->entries) {
                mergeFrom(*item.value);
            }
        } else if (merged != nullptr) {
            mergeFrom(*merged);
        }
        mapping.entries = std::move(entries);
    }

    std::string_view text_;
    std::deque<Node>& nodes_;
    std::vector<Diagnostic>& diagnostics_;
    bool isExport_;
    std::vector<Open> open_;
    std::size_t anchorsSeen_ = 0;
    std::map<YAML::anchor_t, Anchored> anchors_;
    std::size_t expandedSize_ = 0;
    std::size_t lastStart_ = 0;
};

} // namespace

const Node::Entry* Node::find(std::string_view key) const {
    const auto found = std::find_if(entries.begin(), entries.end(), [key](const Entry& entry) {
        return entry.key != nullptr && entry.key->text == key;
    });
    return found == entries.end() ? nullptr : &*found;
}

std::string Node::description() const {
    return kind == Kind::scalar    ? text::quote(text)
           : kind == Kind::list    ? "a list"
           : kind == Kind::mapping ? "a mapping"
                                   : "nothing";
}

Tree::Tree(const std::string& text, std::vector<Diagnostic>& diagnostics, bool isExport) {
    if (const std::size_t first = text.find_first_not_of(" \t\n"); first != std::string::npos && text[first] == '{') {
        std::vector<Diagnostic> found;
        Builder builder(text, nodes_, found, isExport);
        // What is not JSON can still be YAML, unless it is too large for yaml-cpp to hold.
        const std::optional<JsonFault> fault = readJson(text, builder);
        if (fault && (fault->pastLimit || text.size() > largestBracketedYaml)) {
            diagnostics.push_back({Severity::error, {}, fault->mark.line + 1, fault->mark.column + 1, fault->message});
            return;
        }
        if (!fault) {
            diagnostics.insert(diagnostics.end(), found.begin(), found.end());
            root_ = builder.root;
            return;
        }
        nodes_.clear();
    }
    std::optional<Diagnostic> fault = usualSuspect(text, false);
    if (const std::optional<int> line = fault || isExport ? std::nullopt : linePastNodes(text, 4'000'000)) {
        fault = {Severity::error, {}, *line, 1, "the file is past the limit of 4 million nodes"};
    }
    if (fault) {
        diagnostics.push_back(*fault);
        return;
    }
    Builder builder(text, nodes_, diagnostics, isExport);
    try {
        std::istringstream stream(text);
        YAML::Parser parser(stream);
        // yaml-cpp finds empty documents for ever in some stray punctuation, hence the bound.
        for (int documents = 0; parser.HandleNextDocument(builder); ++documents) {
            if (documents == 8) {
                throw YAML::ParserException({}, "there is stray punctuation outside the file's one YAML document");
            }
        }
    } catch (const YAML::Exception& error) {
        fault = usualSuspect(text, true);
        if (!fault || fault->line > error.mark.line + 2) {
            fault = {Severity::error, {}, error.mark.line + 1, error.mark.column + 1, plainWords(error.msg)};
        }
    }
    if (const auto& mark = builder.lastQuoted;
        mark && quoteIsUnclosed(std::string_view(text).substr(std::min<std::size_t>(mark->pos, text.size())))) {
        fault = {Severity::error, {}, mark->line + 1, mark->column + 1, "this quote is never closed"};
    }
    if (fault) {
        diagnostics.push_back(*fault);
    } else {
        root_ = builder.root != nullptr ? builder.root : &nodes_.emplace_back(Node{Node::Kind::null, 1, 1});
    }
}

const Node& Tree::locate(const FieldPath& path) const {
    const Node* node = root_;
    for (const std::string& step : path) {
        const Node::Entry* entry = node->kind == Node::Kind::mapping ? node->find(step) : nullptr;
        if (node->kind == Node::Kind::list && step.find_first_not_of("0123456789") == std::string::npos) {
            const std::size_t place = std::strtoull(step.c_str(), nullptr, 10);
            entry = place < node->entries.size() ? &node->entries[place] : nullptr;
        }
        if (entry == nullptr) {
            break;
        }
        // An empty value's own position is that of whatever follows it.
        node = entry->value->kind == Node::Kind::null && entry->key != nullptr ? entry->key : entry->value;
    }
    return *node;
}

} // namespace farfield::yaml
