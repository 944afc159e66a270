//! Running jobs on several threads.

use std::collections::VecDeque;
use std::panic::{self, AssertUnwindSafe};
use std::{iter, thread};

use anyhow::{Context, Result};

/// The number of cores that this process may use.
#[cfg(feature = "cli")]
pub fn cores() -> usize {
    thread::available_parallelism().map_or(1, usize::from)
}

/// Runs `job` on `count` threads, passing each its index, and waits for all of them. The result is the error of the
/// lowest index that failed, if any. A panic in a thread is passed on to the caller.
pub fn run_all(count: usize, job: impl Fn(usize) -> Result<()> + Sync) -> Result<()> {
    thread::scope(|scope| {
        let job = &job;
        let handles: Vec<_> =
            (0..count).map(|index| thread::Builder::new().spawn_scoped(scope, move || job(index))).collect();
        for handle in handles {
            match handle.context("cannot start a thread")?.join() {
                Ok(result) => result?,
                Err(panic) => panic::resume_unwind(panic),
            }
        }
        Ok(())
    })
}

/// How many items each thread may run ahead of the earliest unfinished one. One slow item then holds nobody up, and
/// the memory stays flat however many items there are.
const ITEMS_AHEAD_PER_THREAD: usize = 256;

/// Runs `job` on every item, with a thread for each worker, and gives the results to `deliver` in the order of the
/// items. An error from `deliver` ends the work.
///
/// The calling thread is the first worker. Between its jobs it takes the items and delivers the results, so neither
/// needs to be `Send`.
pub fn map_in_order<W: Send, T: Send, R: Send>(
    own_worker: &mut W,
    other_workers: &mut [W],
    items: impl Iterator<Item = T>,
    job: impl Fn(&mut W, T) -> R + Sync,
    mut deliver: impl FnMut(R) -> Result<()>,
) -> Result<()> {
    if other_workers.is_empty() {
        return items.map(|item| job(own_worker, item)).try_for_each(deliver);
    }
    let max_pending = ITEMS_AHEAD_PER_THREAD * (other_workers.len() + 1);
    let mut items = items.enumerate().fuse();

    thread::scope(|scope| {
        // The threads end when this closure returns and so closes the channels.
        let (item_sender, item_receiver) = crossbeam_channel::unbounded::<(usize, T)>();
        let (result_sender, result_receiver) = crossbeam_channel::unbounded();
        for worker in other_workers {
            let (job, item_receiver, result_sender) = (&job, item_receiver.clone(), result_sender.clone());
            let work = move || {
                // A panic is sent as a result, or the calling thread would wait for that result for ever.
                let mut run = |item| panic::catch_unwind(AssertUnwindSafe(|| job(worker, item)));
                item_receiver.iter().all(|(index, item)| result_sender.send((index, run(item))).is_ok())
            };
            thread::Builder::new().spawn_scoped(scope, work).context("cannot start a thread")?;
        }

        // It has a place for each item that has been taken and not yet delivered.
        let mut pending: VecDeque<Option<R>> = VecDeque::new();
        let mut delivered = 0;
        loop {
            for item in items.by_ref().take(max_pending - pending.len()) {
                pending.push_back(None);
                let _ = item_sender.send(item);
            }
            if pending.is_empty() {
                return Ok(());
            }
            let next_result = match item_receiver.try_recv() {
                Ok((index, item)) => (index, Ok(job(own_worker, item))),
                Err(_) => result_receiver.recv()?,
            };
            for (index, result) in iter::once(next_result).chain(result_receiver.try_iter()) {
                pending[index - delivered] = Some(result.unwrap_or_else(|panic| panic::resume_unwind(panic)));
            }
            while let Some(Some(result)) = pending.pop_front_if(|result| result.is_some()) {
                delivered += 1;
                deliver(result)?;
            }
        }
    })
}

#[cfg(test)]
mod tests {
    use std::cell::Cell;

    use anyhow::ensure;

    use super::*;

    #[test]
    fn results_come_in_order_and_the_items_are_not_all_taken_at_once() {
        let (taken, mut results) = (Cell::new(0), Vec::new());
        let items = (0..10_000_usize).inspect(|_| taken.set(taken.get() + 1));
        let deliver = |result| {
            assert!(taken.get() <= results.len() + 4 * ITEMS_AHEAD_PER_THREAD);
            results.push(result);
            Ok(())
        };
        map_in_order(&mut (), &mut [(); 3], items, |(), item| item * 2, deliver).unwrap();
        assert!(results.into_iter().eq((0..20_000).step_by(2)));
    }

    #[test]
    fn an_error_ends_endless_work() {
        let deliver = |result| {
            ensure!(result < 5000, "enough");
            Ok(())
        };
        let ended = map_in_order(&mut (), &mut [(); 3], 0_u64.., |(), item| item, deliver);
        assert_eq!(ended.unwrap_err().to_string(), "enough");
    }

    #[test]
    #[should_panic = "in another thread"]
    fn a_panic_reaches_the_caller() {
        let job = |is_own: &mut bool, _| assert!(*is_own, "in another thread");
        map_in_order(&mut true, &mut [false], 0_u64.., job, Ok).unwrap();
    }
}
