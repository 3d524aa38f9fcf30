#include "farfield/farfield.h"
#include "fuzz/targets.h"
#include "support/files.h"

#include <cmath>
#include <set>

namespace farfield::fuzz {
namespace {

/// Ends a saved game with its checksum, which is FNV-1a, so that damage gets past that check.
std::string withSavedGameChecksum(std::string saved) {
    std::uint64_t sum = 0xcbf29ce484222325;
    for (const char byte : saved) {
        sum = (sum ^ static_cast<unsigned char>(byte)) * 0x100000001b3;
    }
    for (int shift = 0; shift < 64; shift += 8) {
        saved += static_cast<char>(sum >> shift);
    }
    return saved;
}

/// Takes each byte as a choice: of a call, and then of its arguments.
class Caller {
public:
    Caller(std::string_view bytes, const std::filesystem::path& file) : bytes_(bytes) {
        promise(farfield_open(file.c_str(), &world_) == FARFIELD_OK, "the export opens");
    }
    Caller(const Caller&) = delete;
    Caller& operator=(const Caller&) = delete;
    ~Caller() { farfield_close(world_); }

    void run() {
        while (!bytes_.empty()) {
            const int choice = next() % 48;
            const farfield_status status = choice < 14   ? changeUsers(choice)
                                           : choice < 24 ? report(choice - 14)
                                           : choice < 32 ? ask(choice - 24)
                                           : choice < 41 ? control(choice - 32)
                                                         : watch(choice - 41);
            promise(status != FARFIELD_INTERNAL_ERROR, farfield_last_error());
        }
        farfield_shut_down(world_);
        // A limit for each update may let only one set go at a time.
        for (std::size_t turns = alive_.size() + 3; turns > 0 && !alive_.empty(); --turns) {
            for (const std::uint64_t set : alive_) {
                farfield_finish_load(world_, {set}, 0);
            }
            update(1);
        }
        promise(alive_.empty(), "each load is freed at shutdown");
    }

private:
    int next() {
        const int byte = bytes_.empty() ? 0 : static_cast<unsigned char>(bytes_.front());
        bytes_.remove_prefix(bytes_.empty() ? 0 : 1);
        return byte;
    }
    template <class T>
    T oneOf(std::initializer_list<T> choices) {
        return choices.begin()[next() % choices.size()];
    }
    int small() { return oneOf({0, 1, 1, 1, 2, 0, 3, -1, INT32_MAX, INT32_MIN}); }
    double number() {
        return next() < 230 ? next() * 10.0 - 600 : oneOf<double>({NAN, INFINITY, 1e12, -1e12, 1e300, 5e-324});
    }
    std::int64_t index() {
        return next() < 230 ? next() % 8 - 1
                            : oneOf({INT64_MAX, INT64_MIN, std::int64_t{1} << 62, -(std::int64_t{1} << 62)});
    }
    farfield_vec3 point() { return {number(), number(), number()}; }
    farfield_cell cell() { return {index(), index(), index()}; }
    const char* name() {
        return oneOf<const char*>({"hero", "harbour", "grotto", "campfire", "on-foot", "camera", "shaft", "caves",
                                   "village", "whole", "ruined", "square", "inn", "cellar", "driver", "x-author", "",
                                   nullptr});
    }
    template <class Handle>
    Handle handle() {
        return {ids_[ids_.size() - 1 - next() % ids_.size()]};
    }
    template <class T>
    T* orNull(T& value) {
        return next() < 250 ? &value : nullptr;
    }

    farfield_status update(double step) {
        int count = 0;
        const farfield_status status = farfield_update(world_, seconds_ + step, &count);
        seconds_ += status == FARFIELD_OK ? step : 0;
        for (int place = 0; place < count; ++place) {
            farfield_event event{.size = sizeof(event)};
            promise(farfield_get_event(world_, place, &event) == FARFIELD_OK, "each event can be read");
            if (event.kind == FARFIELD_EVENT_LOAD) {
                promise(alive_.insert(event.set.id).second, "a set is loaded once");
                ids_.push_back(event.set.id);
            } else if (event.kind <= FARFIELD_EVENT_FREE) {
                promise(alive_.contains(event.set.id), "events name living sets");
                alive_.erase(event.kind == FARFIELD_EVENT_FREE ? event.set.id : 0);
            }
        }
        return status;
    }

    farfield_status changeUsers(int choice) {
        farfield_player player{};
        farfield_keep_alive keepAlive{};
        const auto keep = [&](farfield_status status) {
            ids_.push_back(player.id | keepAlive.id);
            return status;
        };
        // Each argument is drawn by a statement of its own, as compilers differ in their order of evaluation.
        const char* text = name();
        const auto someone = handle<farfield_player>();
        const farfield_vec3 at = point();
        const int figure = small();
        switch (choice) {
        case 0:
            return keep(farfield_spawn_player(world_, text, orNull(player)));
        case 1:
            return keep(farfield_add_player(world_, text, at, figure, orNull(player)));
        case 2:
            return farfield_set_blueprint(world_, someone, figure, text);
        case 3:
            return farfield_move_player(world_, someone, at, {std::fmod(number(), 900), 0, std::fmod(at.y, 900)});
        case 4:
            return farfield_teleport_player(world_, someone, at);
        case 5:
            return farfield_remove_player(world_, someone);
        case 6: {
            farfield_keep_alive_options options{sizeof(options), figure,   small(), at,     {},
                                                point(),         number(), text,    small()};
            return keep(farfield_add_keep_alive(world_, orNull(options), &keepAlive));
        }
        case 7:
            return keep(farfield_find_keep_alive(world_, text, orNull(keepAlive)));
        case 8:
            return figure > 0 ? farfield_move_keep_alive(world_, {someone.id}, at)
                              : farfield_remove_keep_alive(world_, {someone.id});
        case 9:
            return (figure > 0 ? farfield_load_region : farfield_unload_region)(world_, text);
        case 10:
            return farfield_set_floating_origin(world_, someone, at.x, at.y);
        case 11:
            return figure == 3 ? farfield_shut_down(world_) : farfield_retry_failed(world_);
        default: {
            farfield_users users{sizeof(users), figure, small(), small(), small(), cell(), cell()};
            return (choice == 12 ? farfield_add_users : farfield_remove_users)(world_, orNull(users));
        }
        }
    }

    farfield_status report(int choice) {
        const auto set = handle<farfield_set>();
        switch (choice) {
        case 0:
            return farfield_finish_load(world_, set,
                                        oneOf<std::uint64_t>({0, 0, 5, std::uint64_t{1} << 40, UINT64_MAX}));
        case 1:
            return farfield_fail_load(world_, set, name());
        case 2:
            return farfield_abandon_load(world_, set);
        case 3:
            return farfield_set_user_data(world_, set, this);
        case 4:
            return farfield_bar_from_pooling(world_, set);
        case 5:
            return farfield_require_free_confirmation(world_, set);
        case 6:
            return farfield_confirm_free(world_, set);
        default:
            return update(oneOf<double>({0.016, 0.2, 0, 3, -1, NAN, 1e9 / 4, 1e300}) * (seconds_ < 3e9 ? 1 : 0));
        }
    }

    farfield_status ask(int choice) {
        int number = 0;
        std::size_t count = 0;
        const int grouping = small();
        const int lod = small();
        farfield_cell at = cell();
        farfield_cell_info info{.size = sizeof(info)};
        farfield_grouping facts{.size = sizeof(facts)};
        farfield_event event{.size = sizeof(event)};
        std::array<char, 200> path{};
        std::array<float, 20> heights{};
        std::array<farfield_block, 2> blocks{};
        switch (choice) {
        case 0:
            return lod < 1 ? farfield_get_cell(world_, grouping, at, orNull(info))
                           : farfield_get_shown_along(world_, grouping, at, lod, small(), blocks.data(), blocks.size(),
                                                      &count);
        case 1:
            return farfield_cell_at(world_, grouping, point(), &at);
        case 2:
            return lod == 1 ? farfield_get_grouping(world_, grouping, orNull(facts))
                            : farfield_get_span(world_, grouping, lod, orNull(number));
        case 3:
            return farfield_region_ready(world_, name(), &number);
        case 4:
            return farfield_surroundings_ready(world_, handle<farfield_player>(), &number);
        case 5:
            return farfield_get_event(world_, lod, orNull(event));
        case 6:
            return farfield_get_chunk_path(world_, grouping, lod, at, small(), path.data(), path.size(), &count);
        default:
            return farfield_read_heights(world_, grouping, lod, at, heights.data(), heights.size(), orNull(count));
        }
    }

    std::string save() const {
        std::size_t count = 0;
        farfield_save(world_, nullptr, 0, &count);
        std::string saved(count, 0);
        promise(farfield_save(world_, saved.data(), saved.size(), &count) == FARFIELD_OK, "a world can be saved");
        return saved;
    }

    farfield_status restore(const std::string& saved) {
        const std::string before = save();
        int count = 0;
        const farfield_status status = farfield_restore(world_, saved.data(), saved.size(), &count);
        promise(status == FARFIELD_OK || save() == before, "a restore that fails changes nothing");
        for (int place = 0; place < count; ++place) {
            farfield_restored entry{.size = sizeof(entry)};
            promise(farfield_get_restored(world_, place, &entry) == FARFIELD_OK, "each restored entry can be read");
            ids_.push_back(entry.player.id | entry.keep_alive.id);
        }
        return status;
    }

    /// Changes a few bytes of a saved game, and may cut it short.
    std::string damaged(const std::string& whole) {
        std::string saved = whole.substr(0, whole.size() - sizeof(std::uint64_t));
        promise(withSavedGameChecksum(saved) == whole, "a saved game ends with its checksum");
        for (int changes = next() % 4; changes >= 0; --changes) {
            const std::size_t high = next();
            const std::size_t at = (high * 256 + next()) % saved.size();
            saved[at] = static_cast<char>(next());
        }
        return withSavedGameChecksum(next() < 230 ? saved : saved.substr(0, next()));
    }

    farfield_status control(int choice) {
        const char* text = name();
        switch (choice) {
        case 0: {
            farfield_player_options options{sizeof(options), small(), text, name(), point(), number(), small()};
            farfield_player player{};
            const farfield_status status = farfield_create_player(world_, orNull(options), &player);
            ids_.push_back(player.id);
            return status;
        }
        case 1: {
            const auto someone = handle<farfield_player>();
            return farfield_turn_player(world_, someone, number());
        }
        case 2:
            return farfield_preload_region(world_, text);
        case 3:
            return farfield_set_switch(world_, next() < 200 ? "village" : name(), text);
        case 4: {
            farfield_budget budget{
                sizeof(budget), small(), oneOf<std::uint64_t>({0, 1, 3000, 20 << 20, UINT64_MAX}), small(), small(),
                small(),        0,       oneOf<double>({0, 0.001, 1e-12, -1, NAN, 1e300})};
            return farfield_set_budget(world_, orNull(budget));
        }
        case 5:
            return farfield_set_range_scale(world_, oneOf<double>({0.5, 1, 3, 0.001, 0, -1, NAN, 1e9}));
        case 6:
            saved_ = saved_.empty() || next() < 128 ? save() : saved_;
            promise(restore(saved_) == FARFIELD_OK, "what was saved can be restored");
            return FARFIELD_OK;
        case 7:
            return restore(damaged(save()));
        default: {
            const std::size_t length = next();
            const std::string taken(bytes_.substr(0, length));
            bytes_.remove_prefix(taken.size());
            return restore(next() < 128 ? taken : withSavedGameChecksum(save().substr(0, next()) + taken));
        }
        }
    }

    farfield_status watch(int choice) {
        const char* text = name();
        const auto someone = handle<farfield_player>();
        const int figure = small();
        int number = 0;
        std::int64_t done = 0;
        std::int64_t total = 0;
        std::size_t count = 0;
        std::vector<farfield_listed_cell> cells(30, {.size = sizeof(farfield_listed_cell)});
        switch (choice) {
        case 0:
            return farfield_list_cells(world_, figure, cells.data(), cells.size(), orNull(count));
        case 1:
            return farfield_get_ground(world_, someone, orNull(number));
        case 2: {
            const farfield_status status = figure > 0 ? farfield_get_player_progress(world_, someone, &done, &total)
                                                      : farfield_get_region_progress(world_, text, &done, &total);
            promise(done >= 0 && done <= total, "progress is from 0 to its total");
            return status;
        }
        case 3:
            return farfield_get_player_triggers(world_, someone, orNull(text), 1, &count);
        case 4:
            return farfield_get_region_state(world_, text, orNull(number));
        case 5:
            return farfield_get_switch(world_, text, orNull(text));
        default:
            return figure == 1 ? farfield_find_custom_key(world_, text, orNull(text))
                               : farfield_get_custom_key(world_, figure, &text, orNull(text));
        }
    }

    std::string_view bytes_;
    farfield_world world_{};
    double seconds_ = 0;
    std::vector<std::uint64_t> ids_{0, UINT64_MAX};
    std::set<std::uint64_t> alive_;
    std::string saved_;
};

} // namespace

void calls(const std::string& bytes) {
    for (const char* file : {"export-1.json", "spans-1/export.json", "control-1/export.json"}) {
        Caller(bytes, testing::sourceFolder() / "tests/released" / file).run();
    }
}

} // namespace farfield::fuzz
