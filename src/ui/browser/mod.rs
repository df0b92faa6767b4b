//! The browser's services, behind small functions.

pub mod address;
pub mod dom;
pub mod files;
pub mod storage;
