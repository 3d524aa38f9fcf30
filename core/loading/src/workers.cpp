#include "workers.h"

#include <condition_variable>
#include <deque>
#include <map>
#include <mutex>
#include <utility>

namespace farfield {
namespace {

Result<std::unique_ptr<Chunk>> loadNextChunk(LoadJob& job) {
    if (job.cancellation.requested()) {
        return Error{"cancelled"};
    }
    // A host's source may throw, and on a worker that would end the program.
    try {
        if (job.asset != nullptr) {
            return job.asset->source->load(job.asset->request, job.cancellation);
        }
        return job.source->load(job.request(static_cast<int>(job.chunks.size()) + 1), job.cancellation);
    } catch (const std::exception& exception) {
        return Error{exception.what()};
    } catch (...) {
        return Error{"the source threw an exception"};
    }
}

void run(LoadJob& job) {
    while (!job.error && job.chunks.size() < job.chunkCount()) {
        if (Result<std::unique_ptr<Chunk>> chunk = loadNextChunk(job); chunk && *chunk != nullptr) {
            job.chunks.push_back(std::move(*chunk));
        } else {
            job.error = chunk ? Error{"the source gave no chunk"} : chunk.error();
        }
    }
}

} // namespace

/// The jobs from `submit` until `takeEnded`. Any thread may call it.
class JobQueue {
public:
    explicit JobQueue(std::function<void()> onLoadEnded) : onLoadEnded_(std::move(onLoadEnded)) {}

    /// Returns the job's number, which is never used again.
    std::uint64_t add(LoadJob& job) {
        std::unique_lock lock(mutex_);
        const std::uint64_t number = ++added_;
        waiting_.emplace(number, &job);
        lock.unlock();
        wake_.notify_one();
        return number;
    }

    /// Waits for a job, and runs it. Returns false once the queue is closed.
    bool runNext() {
        std::unique_lock lock(mutex_);
        wake_.wait(lock, [this] { return closed_ || !waiting_.empty(); });
        if (waiting_.empty()) {
            return false;
        }
        carryOut(waiting_.begin()->first, run, lock);
        return true;
    }

    /// Does nothing unless the job is still waiting.
    void runIfWaiting(std::uint64_t number, void (*work)(LoadJob&)) {
        std::unique_lock lock(mutex_);
        if (waiting_.contains(number)) {
            carryOut(number, work, lock);
        }
    }

    LoadJob* takeEnded() {
        const std::scoped_lock lock(mutex_);
        if (ended_.empty()) {
            return nullptr;
        }
        LoadJob* job = ended_.front();
        ended_.pop_front();
        return job;
    }

    bool anyEnded() const {
        const std::scoped_lock lock(mutex_);
        return !ended_.empty();
    }

    void close() {
        std::unique_lock lock(mutex_);
        closed_ = true;
        for (const auto& [number, job] : std::exchange(waiting_, {})) {
            job->error = cancelled();
            ended_.push_back(job);
        }
        wake_.notify_all();
        idle_.wait(lock, [this] { return running_ == 0; });
        // A late job can be the queue's last owner, and must not destroy what the game's callback has captured.
        const std::function<void()> destroyedAfterUnlocking = std::exchange(onLoadEnded_, {});
        lock.unlock();
    }

private:
    void carryOut(std::uint64_t number, void (*work)(LoadJob&), std::unique_lock<std::mutex>& lock) {
        LoadJob& job = *waiting_.extract(number).mapped();
        ++running_;
        lock.unlock();
        work(job);
        lock.lock();
        ended_.push_back(&job);
        if (onLoadEnded_) {
            lock.unlock();
            announce();
            lock.lock();
        }
        if (--running_ == 0) {
            idle_.notify_all();
        }
    }

    /// An exception would leave `close` waiting for ever, so it ends the program, as it does on a thread.
    void announce() const noexcept { onLoadEnded_(); }

    std::function<void()> onLoadEnded_;
    mutable std::mutex mutex_;
    std::condition_variable wake_;
    std::condition_variable idle_;
    std::map<std::uint64_t, LoadJob*> waiting_;
    std::deque<LoadJob*> ended_;
    std::uint64_t added_ = 0;
    int running_ = 0;
    bool closed_ = false;
};

namespace {

/// What the game's job system holds. If that lets go of it unstarted, the load fails and so gives up its slot.
class LentJob {
public:
    LentJob(std::shared_ptr<JobQueue> queue, std::uint64_t number) : queue_(std::move(queue)), number_(number) {}
    LentJob(const LentJob&) = delete;
    LentJob& operator=(const LentJob&) = delete;
    ~LentJob() {
        queue_->runIfWaiting(number_, [](LoadJob& job) {
            job.error = job.cancellation.requested() ? cancelled() : Error{"the job system did not run the load"};
        });
    }

    void start() const { queue_->runIfWaiting(number_, run); }

private:
    std::shared_ptr<JobQueue> queue_;
    std::uint64_t number_;
};

} // namespace

Workers::Workers(StreamerOptions options)
    : options_(std::move(options)), queue_(std::make_shared<JobQueue>(std::move(options_.onLoadEnded))) {
    for (int count = 0; !options_.startJob && count < std::max(options_.threads, 1); ++count) {
        threads_.emplace_back([this] {
            if (options_.onWorkerStart) {
                options_.onWorkerStart();
            }
            while (queue_->runNext()) {
            }
        });
    }
}

void Workers::submit(LoadJob& job) {
    const std::uint64_t number = queue_->add(job);
    if (!options_.startJob) {
        return;
    }
    const auto lent = std::make_shared<const LentJob>(queue_, number);
    try {
        options_.startJob([lent] { lent->start(); }, job.current);
    } catch (...) { // the update's other events must still be carried out
        queue_->runIfWaiting(number,
                             [](LoadJob& refused) { refused.error = Error{"the job system threw an exception"}; });
    }
}

LoadJob* Workers::takeEnded() {
    return queue_->takeEnded();
}

bool Workers::anyEnded() const {
    return queue_->anyEnded();
}

void Workers::finish() {
    queue_->close();
    for (std::thread& thread : threads_) {
        thread.join();
    }
    threads_.clear();
}

} // namespace farfield
