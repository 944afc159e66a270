//! Solving linear equations whose matrix is symmetric and positive definite.

/// The lower triangle L for which L·Lᵀ is the matrix.
pub struct Cholesky(Vec<Vec<f64>>);

fn dot(one: &[f64], another: &[f64]) -> f64 {
    one.iter().zip(another).map(|(one, another)| one * another).sum()
}

impl Cholesky {
    pub fn of(matrix: &[Vec<f64>]) -> Self {
        let mut lower = Self(Vec::new());
        for (index, row) in matrix.iter().enumerate() {
            let mut factors = lower.forward(&row[..index]);
            factors.push((row[index] - dot(&factors, &factors)).sqrt());
            lower.0.push(factors);
        }
        lower
    }

    /// The y for which L·y is `right`.
    fn forward(&self, right: &[f64]) -> Vec<f64> {
        let mut solution = Vec::with_capacity(right.len() + 1);
        for (row, value) in self.0.iter().zip(right) {
            solution.push((value - dot(row, &solution)) / row[solution.len()]);
        }
        solution
    }

    pub fn solve(&self, right: &[f64]) -> Vec<f64> {
        let mut solution = self.forward(right);
        for (index, row) in self.0.iter().enumerate().rev() {
            let value = solution[index] / row[index];
            solution[..index].iter_mut().zip(row).for_each(|(earlier, factor)| *earlier -= factor * value);
            solution[index] = value;
        }
        solution
    }

    /// vᵀ·M⁻¹·v, where M is the matrix.
    pub fn inverse_form(&self, vector: &[f64]) -> f64 {
        let half = self.forward(vector);
        dot(&half, &half)
    }
}
