//! System calls: made, or on an isolated host refused.

#![expect(unsafe_code, reason = "a system call takes addresses")]

use crate::host::Stream;
use crate::machine::{Eval, Machine, unsupported};
use crate::model::Value;
use crate::primitive::service::isolated_result;
use crate::{Ambiguity, Host};

impl Machine<'_> {
    pub fn system_call(&mut self, number: i64, operands: &[Value]) -> Eval<f64> {
        let (file, bytes) = (operands[0].to_number(), operands[1].as_object().and_then(|it| it.as_typed()));
        if let (libc::SYS_write, 1.0 | 2.0, Some(bytes)) = (number, file, bytes) {
            let (stream, count) = (if file == 1.0 { Stream::Output } else { Stream::Error }, operands[2].to_number());
            let written = bytes.memory.bytes.borrow()[bytes.start..][..count as usize].to_vec();
            return self.output(stream, written).map(|()| count);
        }
        self.flag(Ambiguity::HostInput);
        match (self.options.host, number) {
            (Host::Isolated, _) => Ok(isolated_result(number, operands)),
            (Host::Captured, libc::SYS_read) if file == 0.0 => Ok(0.0),
            (Host::Captured, libc::SYS_fork | libc::SYS_chdir | libc::SYS_kill | libc::SYS_rt_sigprocmask) => {
                unsupported("changing the process that the oracle runs in")
            }
            _ => {
                self.streams.report("");
                self.real_call(number, operands)
            }
        }
    }

    fn real_call(&mut self, number: i64, operands: &[Value]) -> Eval<f64> {
        let (mut texts, mut lists, mut words) = (Vec::new(), Vec::<Vec<usize>>::new(), Vec::new());
        let mut text = |value: &Value| texts.push_mut(format!("{}\0", value.to_text())).as_ptr().addr();
        for operand in operands {
            words.push(match operand {
                Value::Number(number) => *number as i64 as usize,
                Value::String(_) => text(operand),
                Value::Object(object) if let Some(typed) = object.as_typed() => {
                    typed.memory.bytes.borrow_mut()[typed.start..].as_mut_ptr().expose_provenance()
                }
                Value::Object(list) => {
                    lists.push_mut(self.own_elements(list)?.iter().map(&mut text).chain([0]).collect()).as_ptr().addr()
                }
                _ => 0,
            });
        }
        // SAFETY: Node's modules pass what the call takes, and all that the words point to outlives it.
        let result = unsafe {
            match number {
                libc::SYS_fork => libc::fork().into(),
                _ => libc::syscall(number, words[0], words[1], words[2], words[3], 0usize),
            }
        };
        Ok(if result < 0 {
            (-std::io::Error::last_os_error().raw_os_error().unwrap_or(libc::EINVAL)).into()
        } else {
            result as f64
        })
    }
}
