#include "yaml_patcher.h"

#include "yaml_emitter.h"
#include "yaml_plan.h"

#include <map>
#include <utility>

namespace farfield::yaml {
namespace {

/// Copies the text to its output from front to back, and writes something else in place of what has changed.
class Patcher {
public:
    Patcher(const Spans& spans, Aliases aliases)
        : spans_(spans), text_(spans.text), emit_(spans.isJson), aliases_(aliases) {
        noteAnchors(spans.root);
    }

    Patched run(const Value& before, const Value& after) {
        update({.value = {}}, spans_.root, before, after, spans_.root.flow);
        copyTo(text_.size());
        if (spans_.addedLineEnd) {
            out_.pop_back();
        }
        return {std::move(out_), keptAll_};
    }

private:
    void copyTo(std::size_t position) {
        if (position > at_) {
            out_ += text_.substr(at_, position - at_);
            at_ = position;
        }
    }

    std::size_t lineStart(std::size_t position) const {
        return position == 0 ? 0 : text_.rfind('\n', position - 1) + 1;
    }
    std::size_t nextLine(std::size_t position) const { return text_.find('\n', position) + 1; }
    std::size_t columnOf(std::size_t position) const { return position - lineStart(position); }
    bool startsLine(std::size_t position) const {
        return text_.find_first_not_of(" \t", lineStart(position)) == position;
    }

    /// The comments in a range of the text, one to a line.
    std::string commentsIn(std::size_t from, std::size_t to, std::size_t indent) const {
        std::string lines;
        for (auto comment = std::lower_bound(spans_.comments.begin(), spans_.comments.end(), from);
             comment != spans_.comments.end() && *comment < to; ++comment) {
            lines.append(indent, ' ').append(text_.substr(*comment, nextLine(*comment) - *comment));
        }
        return lines;
    }

    void noteAnchors(const Span& span) {
        if (span.anchorId != 0 && span.kind != Span::Kind::alias) {
            anchored_[span.anchorId] = &span;
        }
        for (const Span::Item& item : span.items) {
            noteAnchors(item.key);
            noteAnchors(item.value);
        }
    }

    /// Formats a span on one line, with its unknown keys. An alias whose anchor no longer comes before it becomes the
    /// anchor.
    std::string rewriteInline(const Span& span) {
        if (span.kind == Span::Kind::alias) {
            return bound_[span.anchor] == span.anchorId ? "*" + span.anchor
                                                        : rewriteInline(*anchored_.at(span.anchorId));
        }
        std::string result;
        for (const Span::Item& item : span.items) {
            result += result.empty() ? "" : ", ";
            result += span.kind == Span::Kind::mapping ? rewriteInline(item.key) + ": " : "";
            result += rewriteInline(item.value);
        }
        const std::string_view written = text_.substr(span.body, span.end - span.body);
        if (span.kind == Span::Kind::scalar) {
            result = written.find_first_of("\n,[]{}") == std::string_view::npos ? written : emit_.text(span.text);
        } else {
            result = span.kind == Span::Kind::null   ? "~"
                     : span.kind == Span::Kind::list ? "[" + result + "]"
                                                     : "{" + result + "}";
        }
        bind(span);
        return span.anchorId != 0 ? "&" + span.anchor + " " + result : result;
    }

    void bind(const Span& span) {
        if (span.anchorId != 0) {
            bound_[span.anchor] = span.anchorId;
        }
    }

    void write(std::size_t from, std::size_t to, const std::string& replacement) {
        copyTo(from);
        out_ += replacement;
        at_ = to;
    }

    void keep(const Span& span) {
        if (span.kind == Span::Kind::alias) {
            write(span.start, span.end, rewriteInline(span));
        } else if (span.linked) {
            for (const Span::Item& item : span.items) {
                keep(item.key);
                keep(item.value);
            }
            bind(span);
        }
    }

    /// Patches a span from `before` to `after`. `item` is its entry in the parent, which has its key or dash.
    void update(const Span::Item& item, const Span& span, const Value& before, const Value& after, bool inFlow) {
        const bool same = before == after;
        const bool isList = span.kind == Span::Kind::list && after.kind == Value::Kind::list &&
                            before.kind == after.kind && before.items.size() == span.items.size();
        const bool isMapping =
            span.kind == Span::Kind::mapping && after.kind == Value::Kind::mapping && before.kind == after.kind;
        const bool whole = (span.kind == Span::Kind::alias || (isMapping && span.find("<<") != nullptr)) &&
                           needsRefusedNull(before, after);
        if ((same && (inPlace(after) || !(isList || isMapping))) ||
            (span.kind == Span::Kind::alias && aliases_ == Aliases::leave)) {
            keep(span);
        } else if (!whole && span.kind == Span::Kind::alias && before.kind == Value::Kind::mapping &&
                   after.kind == before.kind && anchored_.at(span.anchorId)->kind == Span::Kind::mapping) {
            write(span.start, span.end, "{<<: " + rewriteInline(span) + changedEntries(before, after) + "}");
        } else if (whole || !(isList || isMapping) || !updateItems(item, span, before, after, inFlow)) {
            // Unknown keys and unreadable items are not in the value, so replacing the span loses them.
            const auto isUnknown = [&before](const Span::Item& entry) {
                return before.find(entry.key.text) == nullptr;
            };
            const bool losesText = span.kind == Span::Kind::mapping
                                       ? std::any_of(span.items.begin(), span.items.end(), isUnknown)
                                       : span.items.size() > before.items.size();
            keptAll_ = keptAll_ && !losesText;
            replace(item, span, after, inFlow);
        }
    }

    /// Whether a merge would have to be followed by a `~` that the mapping does not allow.
    static bool needsRefusedNull(const Value& before, const Value& after) {
        return after.refusesNull && std::ranges::any_of(after.items, [&before](const Value& value) {
                   const Value* was = before.find(value.key);
                   return value.kind == Value::Kind::null && was != nullptr && was->kind != Value::Kind::null;
               });
    }

    /// The entries that differ, to follow a `<<` merge. A removed key is written as `~`.
    std::string changedEntries(const Value& before, const Value& after) const {
        std::string entries;
        for (const Value& value : after.items) {
            if (const Value* was = before.find(value.key); was == nullptr || *was != value) {
                entries += ", " + emit_.text(value.key) + ": " + emit_.flow(value);
            }
        }
        for (const Value& value : before.items) {
            entries += after.find(value.key) == nullptr ? ", " + emit_.text(value.key) + ": ~" : "";
        }
        return entries;
    }

    void replace(const Span::Item& item, const Span& span, const Value& after, bool inFlow) {
        const std::size_t indent = columnOf(item.start);
        const bool toBlock = !inFlow && emit_.needsBlock(after, columnOf(item.afterSign));
        if (!toBlock && !span.isBlock()) {
            const bool keepsAnchor = span.kind != Span::Kind::alias;
            const std::string comments = commentsIn(span.body, span.end, indent + 2);
            const bool blank = span.body == span.end;
            const bool lacksColon = blank && inFlow && item.afterSign == item.key.end;
            write(keepsAnchor ? span.body : span.start, span.end,
                  (lacksColon ? ": "
                   : blank    ? " "
                              : "") +
                      emit_.flow(after));
            if (keepsAnchor) {
                bind(span);
            }
            if (!comments.empty() && !inFlow) {
                copyTo(nextLine(span.end));
                out_ += comments;
            }
            keptAll_ = keptAll_ && (comments.empty() || !inFlow);
            return;
        }
        // The comment on the key's own line stays there, and those of an emptied list go with its items.
        const std::size_t keyLineEnd = nextLine(item.afterSign);
        const std::size_t end = nextLine(span.end);
        const bool emptied = span.kind == Span::Kind::list && after.kind == Value::Kind::list && after.items.empty();
        const std::size_t hash = std::min(text_.find('#', span.isBlock() ? item.afterSign : span.end), text_.size());
        const std::string trailing = commentsIn(hash, keyLineEnd, 1);
        write(item.afterSign, end, (toBlock ? "" : " " + emit_.flow(after)) + (trailing.empty() ? "\n" : trailing));
        out_ += commentsIn(keyLineEnd, emptied ? firstLineOf(span.items.front(), keyLineEnd) : end, indent + 2);
        out_ += toBlock ? emit_.block(after, indent + 2) : "";
    }

    /// Patches a collection item by item. Returns false if it has to be rewritten whole.
    bool updateItems(const Span::Item& owner, const Span& span, const Value& before, const Value& after, bool inFlow) {
        std::vector<Planned> items = plan(span, before, after);
        std::vector<Value> removals; // of keys that come by a merge
        removals.reserve(before.items.size());
        for (const Value& value : before.items) {
            if (span.kind == Span::Kind::mapping && after.find(value.key) == nullptr &&
                span.find(value.key) == nullptr) {
                items.push_back({std::nullopt, nullptr, &removals.emplace_back(Value{.key = value.key})});
            }
        }
        bool sameItems = items.size() == span.items.size();
        for (std::size_t index = 0; sameItems && index < items.size(); ++index) {
            sameItems = items[index].index == index;
        }
        if (sameItems) {
            for (const Planned& item : items) {
                updateItem(span, item);
            }
        } else if (span.flow) {
            const bool grewTooLong = span.items.empty() || (span.kind == Span::Kind::list && after.items.size() > 1 &&
                                                            !after.items.front().lineage);
            if (grewTooLong && !inFlow && !span.linked && emit_.needsBlock(after, columnOf(owner.afterSign))) {
                return false;
            }
            rebuildFlow(span, items);
        } else if (items.empty() || (span.kind == Span::Kind::list && !startsLine(span.body))) {
            return false;
        } else if (span.kind == Span::Kind::list) {
            rebuildBlockList(span, items);
        } else {
            rebuildBlockMapping(span, items);
        }
        bind(span);
        return true;
    }

    void updateItem(const Span& span, const Planned& planned) {
        const Span::Item& item = span.items[planned.index.value_or(0)];
        keep(item.key);
        if (planned.after == nullptr) {
            keep(item.value);
        } else {
            update(item, item.value, *planned.before, *planned.after, span.flow);
        }
    }

    /// An item's lines begin with the comments right above it.
    std::size_t firstLineOf(const Span::Item& item, std::size_t earliest) const {
        std::size_t start = lineStart(item.start);
        while (start > earliest && std::binary_search(spans_.comments.begin(), spans_.comments.end(),
                                                      text_.find_first_not_of(" \t", lineStart(start - 1)))) {
            start = lineStart(start - 1);
        }
        return start;
    }

    /// Reorders items with their lines. The text between items stays put, except blank lines before a deleted item.
    void rebuildBlockList(const Span& span, const std::vector<Planned>& items) {
        std::vector<std::size_t> starts;
        std::vector<std::string_view> gaps;
        for (std::size_t index = 0; index < span.items.size(); ++index) {
            const std::size_t earliest = index == 0 ? at_ : nextLine(span.items[index - 1].value.end);
            starts.push_back(firstLineOf(span.items[index], earliest));
            gaps.push_back(text_.substr(earliest, index == 0 ? 0 : starts.back() - earliest));
        }
        const std::vector<bool> stays = keptItems(span, items);
        const auto hasComment = [](std::string_view gap) { return gap.find('#') != std::string_view::npos; };
        const bool spaced = gaps.size() > 1 && gaps.back() == "\n";
        std::size_t slot = 0;
        const auto passDeleted = [&] {
            for (; slot < gaps.size() && !stays[slot]; ++slot) {
                out_ += hasComment(gaps[slot]) ? gaps[slot] : "";
            }
        };
        copyTo(starts.front());
        for (const Planned& item : items) {
            const bool first = &item == items.data();
            if (!item.index) {
                out_ += (spaced && !first ? "\n" : "") + emit_.listItem(*item.after, columnOf(span.body));
                continue;
            }
            passDeleted();
            out_ += first && !hasComment(gaps[slot]) ? "" : slot == 0 && spaced ? "\n" : gaps[slot];
            ++slot;
            at_ = starts[*item.index];
            updateItem(span, item);
            copyTo(nextLine(span.items[*item.index].value.end));
        }
        passDeleted();
        at_ = nextLine(span.end);
    }

    void rebuildBlockMapping(const Span& span, const std::vector<Planned>& items) {
        const std::size_t indent = columnOf(span.body);
        // After `- `, whatever comes first shares the dash's line.
        bool midLine = !startsLine(span.body);
        const std::size_t firstLine = firstLineOf(span.items.front(), at_);
        copyTo(midLine ? span.body : items.front().index ? at_ : firstLine);
        std::string comments;
        std::size_t next = 0;
        const auto removeUpTo = [&](std::size_t index) {
            for (; next < index; ++next) {
                const Span::Item& gone = span.items[next];
                const std::size_t end = nextLine(gone.value.end);
                if (midLine) {
                    comments += commentsIn(at_, end, indent);
                    at_ = end;
                } else {
                    write(lineStart(gone.start), end, commentsIn(gone.start, end, indent));
                }
            }
        };
        for (const Planned& item : items) {
            if (item.index) {
                removeUpTo(*item.index);
                const Span::Item& written = span.items[next++];
                if (midLine) {
                    comments += commentsIn(at_, written.start, indent);
                    at_ = written.start;
                } else if (!startsLine(written.start) && at_ <= written.start) {
                    out_.append(indent, ' ');
                }
                updateItem(span, item);
                copyTo(nextLine(written.value.end));
            } else {
                const bool section =
                    indent == 0 && item.after->kind == Value::Kind::list && emit_.needsBlock(*item.after, 0);
                out_ += (section ? "\n" : "") + emit_.entry(*item.after, indent).substr(midLine ? indent : 0);
            }
            out_ += std::exchange(comments, {});
            midLine = false;
        }
        removeUpTo(span.items.size());
    }

    static std::vector<bool> keptItems(const Span& span, const std::vector<Planned>& items) {
        std::vector<bool> stays(span.items.size());
        for (const Planned& item : items) {
            if (item.index) {
                stays[*item.index] = true;
            }
        }
        return stays;
    }

    /// The spaces and comments before each item and before the closing bracket, without their commas.
    std::vector<std::string> separatorsOf(const Span& span) const {
        std::vector<std::string> separators;
        std::size_t from = span.body + 1;
        for (std::size_t index = 0; index <= span.items.size(); ++index) {
            const std::size_t to = index < span.items.size() ? span.items[index].start : span.end - 1;
            std::string& separator = separators.emplace_back();
            for (bool inComment = false; from < to; ++from) {
                inComment = text_[from] == '#' || (inComment && text_[from] != '\n');
                separator.append(inComment || text_[from] != ',' ? 1 : 0, text_[from]);
            }
            from = index < span.items.size() ? span.items[index].value.end : from;
        }
        return separators;
    }

    void rebuildFlow(const Span& span, const std::vector<Planned>& items) {
        const std::vector<std::string> separators = separatorsOf(span);
        const std::vector<bool> stays = keptItems(span, items);
        const auto hasComment = [](const std::string& separator) { return separator.find('#') != std::string::npos; };
        const std::string& last = separators[std::max<std::size_t>(span.items.size(), 1) - 1];
        const std::string usual = last.find('\n') == std::string::npos ? " " : last.substr(last.rfind('\n'));
        std::size_t slot = 1;
        const auto passDeleted = [&] {
            for (; slot < stays.size() && !stays[slot]; ++slot) {
                out_ += hasComment(separators[slot]) ? separators[slot] : "";
            }
        };
        copyTo(span.body + 1);
        out_ += separators.front();
        bool firstStays = !stays.empty() && stays.front();
        for (const Planned& item : items) {
            const bool first = &item == items.data();
            out_ += first ? "" : ",";
            if (!item.index) {
                out_ += (first ? "" : usual) +
                        (span.kind == Span::Kind::list ? "" : emit_.text(item.after->key) + ": ") +
                        emit_.flow(*item.after);
                continue;
            }
            if (std::exchange(firstStays, false)) {
                out_ += first ? "" : usual;
            } else {
                passDeleted();
                out_ += first && !hasComment(separators[slot]) ? "" : separators[slot];
                ++slot;
            }
            at_ = span.items[*item.index].start;
            updateItem(span, item);
            copyTo(span.items[*item.index].value.end);
        }
        passDeleted();
        out_ += span.items.empty() ? "" : separators.back();
        at_ = span.end - 1;
    }

    const Spans& spans_;
    std::string_view text_;
    Emitter emit_;
    Aliases aliases_;
    std::string out_;
    std::size_t at_ = 0;
    bool keptAll_ = true;
    std::map<std::size_t, const Span*> anchored_;
    /// The anchor that each name stands for at this point of the output.
    std::map<std::string, std::size_t> bound_;
};

} // namespace

Patched patch(const Spans& spans, const Value& before, const Value& after, Aliases aliases) {
    return Patcher(spans, aliases).run(before, after);
}

} // namespace farfield::yaml
